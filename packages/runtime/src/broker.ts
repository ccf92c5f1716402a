import { hostname } from "node:os";
import { LIMITS, type LogSettings, Refusal } from "@respool/contracts";
import type { Core } from "@respool/core";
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
import { createAlertLoops } from "./alerts/alerts.ts";
import { Loop } from "./background/loop.ts";
import { type Meter, Meters, type SyncTaskName } from "./background/meters.ts";
import { createSweeps } from "./background/sweeps.ts";
import { ClientDirectory } from "./clients/client-directory.ts";
import { Clients } from "./clients/clients.ts";
import type { Clock } from "./clock.ts";
import type { Context } from "./context.ts";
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

export interface BrokerOptions
  extends Pick<Context, "core" | "clock" | "outputs" | "sources" | "webhooks" | "logger"> {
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
function meterCommits(core: Core, meters: Meters, logger: Logger): void {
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

export class Broker {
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
  readonly #context: Context;
  readonly #changes: ChangeFeed;
  readonly #outputTasks: OutputTasks;
  readonly #drains: Drains;
  readonly #jobRunner: Loop;
  readonly #loops: Loop[];
  readonly #stopping = new AbortController();

  private constructor({
    maxBodyBytes = LIMITS.defaultBodyBytes,
    adminToken = null,
    nodeName = hostname(),
    version = "0.0.0",
    logWriters,
    logFlags = {},
    ...given
  }: BrokerOptions) {
    const parts = { ...given, store: given.core.old };
    const meters = new Meters(parts.clock);
    const nodes = new Nodes({ ...parts, meters }, { name: nodeName, version });
    const host = { ...parts, meters, nodes, recorder: new Recorder(parts.clock, logWriters) };
    const presence = new Presence(nodes);
    const context = {
      ...host,
      maxBodyBytes,
      presence,
      consumers: new Consumers(host, presence),
      directRelay: new DirectRelay(nodes),
    };
    this.#context = context;
    this.#changes = new ChangeFeed(parts.clock);
    this.workspaces = new Workspaces(context, this.#changes);
    this.clients = new Clients(context, this.workspaces, this.#changes);
    const { core, clock, logger } = given;
    const callers = new Callers({ core, clock }, adminToken);
    const liveAccess = new LiveAccess({ core, clock, logger, meters, nodes, callers, clients: this.clients });
    const access = { core, clock, callers, liveAccess };
    this.callers = callers;
    this.liveAccess = liveAccess;
    this.signIn = createSignIn(access, nodes);
    this.users = createUsers(access);
    this.tokens = createTokens(access);
    this.logs = new LogControl(context, logFlags);
    this.nodes = nodes;
    this.reports = new NodeReports({ ...context, logs: this.logs });
    this.clientDirectory = new ClientDirectory(context, this.clients);
    nodes.onGivenUp = () => {
      const why = new Refusal(
        "unavailable",
        "This node was silent for too long, and the others have taken over. Connect again.",
      );
      for (const connection of this.clients.all()) connection.end(why);
    };
    this.#outputTasks = new OutputTasks(context);
    this.#drains = new Drains(context);
    this.#jobRunner = createJobRunner(context);
    this.#loops = [
      this.#jobRunner,
      this.#drains.loop,
      createWatches(context),
      this.logs.loop,
      liveAccess.sweep,
      ...createSweeps(context),
      ...createAlertLoops(context, this.#stopping.signal),
    ];
  }

  static async start(options: BrokerOptions): Promise<Broker> {
    const { core, clock } = options;
    const broker = new Broker(options);
    const { recorder, meters, logger } = broker.#context;
    await broker.logs.refresh();
    meterCommits(core, meters, logger);
    core.onCommit(({ events }) => recorder.add(events));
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

  get core(): Core {
    return this.#context.core;
  }

  get clock(): Clock {
    return this.#context.clock;
  }

  get maxBodyBytes(): number {
    return this.#context.maxBodyBytes;
  }

  get meters(): Meters {
    return this.#context.meters;
  }

  /** Runs a protocol's background work beside the broker's own, until the broker stops. */
  startLoop(task: SyncTaskName, step: (meter: Meter) => Promise<number>): void {
    const loop = new Loop(task, this.#context, step);
    this.#loops.push(loop);
    loop.wake();
  }

  /** Resolves if the broker can take work. */
  ping(): Promise<void> {
    return this.#context.core.ping();
  }

  /** Why the broker cannot take work, or null if it can. */
  async fault(): Promise<string | null> {
    try {
      await this.ping();
      return null;
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      this.#context.logger.error({ err: error }, "The store cannot be written to");
      return "The store cannot be written to. The server's log says why.";
    }
  }

  /** Resolves when no background work is under way: what is left waits for the clock or a caller. */
  async idle(): Promise<void> {
    for (;;) {
      const work = [
        ...[...this.#loops, ...this.nodes.loops].flatMap((loop) => loop.running ?? []),
        ...this.#outputTasks.work,
        ...(this.#context.recorder.flushing ? [this.#context.recorder.flushing] : []),
        ...this.#context.consumers.work,
      ];
      if (work.length === 0) return;
      await Promise.all(work);
    }
  }

  /** Ends every wait and all background work. Calls still work afterwards, until the store is closed. */
  async stop(): Promise<void> {
    const clientsStopped = this.clients.stop();
    this.#stopping.abort();
    this.#context.consumers.endWaits();
    this.#changes.close();
    await Promise.all([clientsStopped, this.#outputTasks.stop(), ...this.#loops.map((loop) => loop.stop())]);
    await this.#context.consumers.stop();
    await this.#drains.close();
    await this.nodes.stop();
  }

  #onResync(): void {
    this.#changes.forget();
    this.#context.consumers.wakeAll();
  }

  #onChanges(changes: Hint): void {
    if (changes.settingsOf.size > 0) this.#drains.reload();
    this.#context.consumers.onChanges(changes);
    for (const [id, touched] of changes.workspaces) this.#changes.add(id, touched);
    if (changes.jobs || changes.settingsOf.size > 0) this.#jobRunner.wake();
    this.#outputTasks.onChanges(changes);
  }
}
