import { hostname } from "node:os";
import { LIMITS, type LogSettings, Refusal } from "@respool/contracts";
import type { Core, OutputFactory, SourceConnector } from "@respool/core";
import type { PeerStore } from "@respool/store";
import {
  createSignIn,
  createTokens,
  createUsers,
  type SignIn,
  type Tokens,
  type Users,
} from "./access/access.ts";
import { Callers } from "./access/callers.ts";
import { LiveAccess } from "./access/live-access.ts";
import { createAlertLoops, type WebhookSender } from "./alerts/alerts.ts";
import { Loop, type LoopHost } from "./background/loop.ts";
import { type Meter, Meters, type SyncTaskName } from "./background/meters.ts";
import { createSweeps } from "./background/sweeps.ts";
import { ClientDirectory } from "./clients/client-directory.ts";
import { Clients } from "./clients/clients.ts";
import type { Clock } from "./clock.ts";
import { Consumers } from "./delivery/consumers.ts";
import { OutputTasks } from "./delivery/outputs.ts";
import { Presence } from "./delivery/presence.ts";
import { DirectRelay } from "./direct/direct-relay.ts";
import { createJobRunner } from "./jobs/job-runner.ts";
import { LogControl } from "./logs/log-control.ts";
import type { Logger, LogWriters } from "./logs/log-writer.ts";
import { NodeReports } from "./logs/node-reports.ts";
import { Recorder } from "./logs/recorder.ts";
import { type Hint, shareHints } from "./nodes/hints.ts";
import { Nodes } from "./nodes/nodes.ts";
import { Drains } from "./sources/drains.ts";
import { createWatches } from "./sources/watches.ts";
import { ChangeFeed } from "./workspaces/change-feed.ts";
import { Workspaces } from "./workspaces/workspaces.ts";

interface BrokerOptions {
  core: Core;
  clock: Clock;
  logger: Logger;
  outputs: OutputFactory;
  sources: SourceConnector;
  webhooks: WebhookSender;
  /** How nodes reach each other. Null if this process has the database to itself. */
  peers: PeerStore | null;
  maxBodyBytes?: number;
  nodeName?: string;
  version?: string;
  logWriters: LogWriters;
  /** They beat what was set before this start. */
  logFlags?: Partial<LogSettings>;
  /** A bearer token with every grant, which is not stored. */
  adminToken?: string | null;
}

/** Shows the core's commits as a sync task. */
function meterCommits(core: Core, { meters, logger }: LoopHost): void {
  const meter = meters.addSync({ name: "commit batching", unit: "operations" });
  let startedAt = 0;
  core.onCommitNotice((notice) => {
    switch (notice.kind) {
      case "began":
        startedAt = meter.begin();
        return;
      case "committed":
        meter.done += notice.operations;
        return meter.end(startedAt, null);
      case "failed":
        return meter.end(startedAt, notice);
      case "listener-failed":
        return logger.error({ err: notice.error }, "A listener to commits failed");
    }
  });
}

/** One node. It wires the running parts to the core and to each other, and starts and stops them. */
export class Broker {
  readonly core: Core;
  readonly clock: Clock;
  readonly meters: Meters;
  readonly maxBodyBytes: number;
  readonly workspaces: Workspaces;
  readonly callers: Callers;
  readonly liveAccess: LiveAccess;
  readonly signIn: SignIn;
  readonly users: Users;
  readonly tokens: Tokens;
  readonly clients: Clients;
  readonly logs: LogControl;
  readonly nodes: Nodes;
  readonly reports: NodeReports;
  readonly clientDirectory: ClientDirectory;
  readonly #loopHost: LoopHost;
  readonly #recorder: Recorder;
  readonly #consumers: Consumers;
  readonly #changes: ChangeFeed;
  readonly #outputTasks: OutputTasks;
  readonly #drains: Drains;
  readonly #jobRunner: Loop;
  readonly #loops: Loop[];
  readonly #stopping = new AbortController();

  private constructor(options: BrokerOptions) {
    const { core, clock, logger, peers, outputs, sources, webhooks } = options;
    const { maxBodyBytes = LIMITS.defaultBodyBytes, nodeName = hostname(), version = "0.0.0" } = options;
    const meters = new Meters(clock);
    const loopHost = { clock, logger, meters };
    const nodes = new Nodes({ ...loopHost, core, peers }, { name: nodeName, version });
    const recorder = new Recorder(clock, options.logWriters);
    const changes = new ChangeFeed(clock);
    this.core = core;
    this.clock = clock;
    this.meters = meters;
    this.maxBodyBytes = maxBodyBytes;
    this.nodes = nodes;
    this.#loopHost = loopHost;
    this.#recorder = recorder;
    this.#changes = changes;

    const deliveryHost = { ...loopHost, core, nodes, recorder };
    const presence = new Presence(nodes);
    const consumers = new Consumers(deliveryHost, presence);
    const directRelay = new DirectRelay(nodes);
    this.#consumers = consumers;
    this.#outputTasks = new OutputTasks({ ...deliveryHost, outputs, sources });
    this.#drains = new Drains({ ...loopHost, core, sources });
    this.#jobRunner = createJobRunner({ ...loopHost, core });

    const running = { recorder, changes, presence, consumers, directRelay };
    this.workspaces = new Workspaces({
      core,
      clock,
      logger,
      outputs,
      sources,
      webhooks,
      maxBodyBytes,
      ...running,
    });
    const clients = new Clients({ clock, nodes, recorder }, this.workspaces, changes);
    this.clients = clients;
    this.clientDirectory = new ClientDirectory({ core, clock, nodes }, clients);
    nodes.onGivenUp = () => {
      const why = new Refusal(
        "unavailable",
        "This node was silent for too long, and the others have taken over. Connect again.",
      );
      for (const connection of clients.all()) connection.end(why);
    };

    this.callers = new Callers({ core, clock }, options.adminToken ?? null);
    this.liveAccess = new LiveAccess({ ...loopHost, core, nodes, clients, callers: this.callers });
    const access = { core, clock, callers: this.callers, liveAccess: this.liveAccess };
    this.signIn = createSignIn(access, nodes);
    this.users = createUsers(access);
    this.tokens = createTokens(access);

    this.logs = new LogControl({ ...loopHost, core, nodes, recorder }, options.logFlags ?? {});
    this.reports = new NodeReports({ core, nodes, meters, recorder, logs: this.logs });

    this.#loops = [
      this.#jobRunner,
      this.#drains.loop,
      createWatches({ ...loopHost, core, sources }),
      this.logs.loop,
      this.liveAccess.sweep,
      ...createSweeps({ ...loopHost, core }, consumers),
      ...createAlertLoops({ ...loopHost, core, webhooks }, this.#stopping.signal),
    ];
  }

  static async start(options: BrokerOptions): Promise<Broker> {
    const { core, clock } = options;
    const broker = new Broker(options);
    await broker.logs.refresh();
    meterCommits(core, broker.#loopHost);
    core.onCommit(({ events }) => broker.#recorder.add(events));
    await core.workspaces.createDefault(clock.now());
    const broadcast = shareHints(
      broker.nodes.bus,
      (hint) => broker.#onChanges(hint),
      () => broker.#onResync(),
    );
    core.onCommit(broadcast);
    await broker.nodes.start();
    core.onCommit((changes) => broker.#onChanges(changes));
    broker.#outputTasks.start();

    for (const loop of broker.#loops) loop.wake();
    return broker;
  }

  /** Runs a protocol's background work beside the broker's own, until the broker stops. */
  startLoop(task: SyncTaskName, step: (meter: Meter) => Promise<number>): void {
    const loop = new Loop(task, this.#loopHost, step);
    this.#loops.push(loop);
    loop.wake();
  }

  /** Why the broker cannot take work, or null if it can. */
  async fault(): Promise<string | null> {
    try {
      await this.core.ping();
      return null;
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      this.#loopHost.logger.error({ err: error }, "The store cannot be written to");
      return "The store cannot be written to. The server's log says why.";
    }
  }

  /** Resolves when no background work is under way: what is left waits for the clock or a caller. */
  async idle(): Promise<void> {
    for (;;) {
      const work = [
        ...[...this.#loops, ...this.nodes.loops].flatMap((loop) => loop.running ?? []),
        ...this.#outputTasks.work,
        ...(this.#recorder.flushing ? [this.#recorder.flushing] : []),
        ...this.#consumers.work,
      ];
      if (work.length === 0) return;
      await Promise.all(work);
    }
  }

  /** Ends every wait and all background work. Calls still work afterwards, until the store is closed. */
  async stop(): Promise<void> {
    const clientsStopped = this.clients.stop();
    this.#stopping.abort();
    this.#consumers.endWaits();
    this.#changes.close();
    await Promise.all([clientsStopped, this.#outputTasks.stop(), ...this.#loops.map((loop) => loop.stop())]);
    await this.#consumers.stop();
    await this.#drains.close();
    await this.nodes.stop();
  }

  #onResync(): void {
    this.#changes.forget();
    this.#consumers.wakeAll();
  }

  #onChanges(changes: Hint): void {
    if (changes.settingsOf.size > 0) this.#drains.reload();
    this.#consumers.onChanges(changes);
    for (const [id, touched] of changes.workspaces) this.#changes.add(id, touched);
    if (changes.jobs || changes.settingsOf.size > 0) this.#jobRunner.wake();
    this.#outputTasks.onChanges(changes);
  }
}
