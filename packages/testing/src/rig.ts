import {
  type Cause,
  causeReplayRequest,
  type Failure,
  type Job,
  type LogReplayPreview,
  type LogSettings,
  logReplayRequest,
  type Published,
  type Queue,
  queueInput,
  type ReceivedMessage,
  replayLogInput,
  type SettleRequest,
  workspaceInput,
} from "@respool/contracts";
import { type Core, type CoreDatabase, createCore, openDatabase, type Publication } from "@respool/core";
import { Broker, type Workspace } from "@respool/runtime";
import { copyingCore } from "./copying-core.ts";
import { ManualClock } from "./manual-clock.ts";
import { MemoryWriter } from "./memory-writer.ts";
import { ScriptedDestination } from "./scripted-destination.ts";
import { ScriptedSource } from "./scripted-source.ts";
import { ScriptedWebhooks } from "./scripted-webhooks.ts";
import type { TestDatabase } from "./test-engines.ts";

export const ACTOR = "ada";
export const CALLER = { actor: "worker", address: "127.0.0.1" };
export const ALL = { limit: 1_000 };

export function aMessage(
  to: Publication["to"],
  body: string | Buffer,
  more: Partial<Publication> = {},
): Publication {
  const plain = {
    contentType: null,
    headers: [],
    properties: {},
    ttlMs: 0,
    direct: false,
    deliverToOne: false,
  };
  return { to, body: Buffer.from(body), ...plain, idempotencyKey: null, ...more };
}

/** What messages that are sent to a queue by name count for in a quota. */
export function bytesIn(queue: string, ...bodies: string[]): number {
  return bodies.reduce((sum, body) => sum + `$queue/${queue}${body}`.length, 0);
}

export function numbered(count: number, from = 1): string[] {
  return Array.from({ length: count }, (_, index) => String(from + index));
}

/** A real broker on a real database, with a clock and a destination that the test controls. */
export class Rig {
  readonly clock = new ManualClock();
  readonly destination: ScriptedDestination;
  readonly webhooks = new ScriptedWebhooks();
  readonly source = new ScriptedSource();
  /** What the broker logged as an error. */
  readonly faults: unknown[] = [];
  readonly logWriters = { generalLog: new MemoryWriter(), messageAudit: new MemoryWriter() };
  logFlags: Partial<LogSettings> = {};
  readonly storage: TestDatabase;
  database!: CoreDatabase;
  core!: Core;
  broker!: Broker;
  workspace!: Workspace;

  constructor(storage: TestDatabase, destination: ScriptedDestination = new ScriptedDestination()) {
    this.destination = destination;
    this.storage = storage;
  }

  protected async openCore(): Promise<Core> {
    this.database = openDatabase(await this.storage.open(), () => this.clock.now());
    return copyingCore(createCore(this.database));
  }

  async start(): Promise<void> {
    const logger = { error: (fields: unknown) => this.faults.push(fields) };
    this.core = await this.openCore();
    const { core, logWriters, logFlags } = this;
    this.broker = await Broker.start({
      core,
      peers: this.database?.engine.peers ?? null,
      clock: this.clock,
      outputs: this.destination.outputs,
      webhooks: this.webhooks,
      sources: this.source,
      logger,
      logWriters,
      logFlags,
    });
    this.workspace = await this.broker.workspaces.open("default");
  }

  async stop(): Promise<void> {
    await this.broker.stop();
    await this.core.close();
  }

  async restart(downForMs = 0): Promise<void> {
    await this.stop();
    this.clock.advance(downForMs);
    await this.start();
  }

  /** Lets time pass, and the background work that is due finish. */
  async advance(ms = 0, { stepMs = ms } = {}): Promise<void> {
    let leftMs = ms;
    do {
      await this.broker.idle();
      this.clock.advance(Math.min(stepMs, leftMs));
      leftMs -= stepMs;
    } while (leftMs > 0);
    await this.broker.idle();
  }

  async otherWorkspace(name: string): Promise<Workspace> {
    await this.broker.workspaces.put(name, workspaceInput.parse({}), ACTOR);
    return this.broker.workspaces.open(name);
  }

  configure(patch: object): Promise<void> {
    return this.workspace.patch(patch, ACTOR);
  }

  async queue(name: string, settings: object = {}): Promise<void> {
    await this.workspace.queues.put(name, queueInput.parse(settings), ACTOR);
  }

  async stats(queue: string): Promise<Queue["stats"] & Queue["totals"]> {
    const { stats, totals } = await this.workspace.queues.get(queue);
    return { ...stats, ...totals };
  }

  async send(queue: string, bodies: string[], more: Partial<Publication> = {}): Promise<Published[]> {
    const published: Published[] = [];
    for (let from = 0; from < bodies.length; from += 1_000) {
      const batch = bodies.slice(from, from + 1_000).map((body) => aMessage({ queue }, body, more));
      published.push(...(await this.workspace.publisher.publish(batch, ACTOR)));
    }
    return published;
  }

  publish(topic: string, body: string | Buffer, more: Partial<Publication> = {}): Promise<Published> {
    return this.workspace.publisher.publishOne(aMessage({ topic }, body, more), ACTOR);
  }

  receive(queue: string, max = 1_000, consumer?: string): Promise<ReceivedMessage[]> {
    return this.workspace.consumers.receive(queue, { max, waitMs: 0, consumer }, CALLER);
  }

  settle(queue: string, request: Partial<SettleRequest>): Promise<string[]> {
    return this.workspace.consumers.settle(queue, { ack: [], extend: [], fail: [], ...request }, CALLER);
  }

  ack(queue: string, messages: ReceivedMessage[]): Promise<string[]> {
    return this.settle(queue, { ack: messages.map(({ receipt }) => receipt) });
  }

  nack(
    queue: string,
    messages: ReceivedMessage[],
    error: string | null,
    errorClass: "permanent" | "transient",
  ): Promise<string[]> {
    return this.settle(queue, { fail: messages.map(({ receipt }) => ({ receipt, error, errorClass })) });
  }

  /** Receives and acknowledges until nothing more comes, and gives the bodies. */
  async drain(queue: string): Promise<(string | undefined)[]> {
    const bodies: (string | undefined)[] = [];
    for (;;) {
      await this.advance();
      const messages = await this.receive(queue);
      if (messages.length === 0) return bodies;
      bodies.push(...messages.map(({ body }) => body));
      await this.ack(queue, messages);
    }
  }

  /** Sends messages, and has a consumer refuse all that is in the queue. */
  async fail(
    queue: string,
    bodies: string[],
    error: string | null = "refused",
    more: Partial<Publication> = {},
  ): Promise<void> {
    await this.send(queue, bodies, more);
    for (
      let messages = await this.receive(queue);
      messages.length > 0;
      messages = await this.receive(queue)
    ) {
      await this.nack(queue, messages, error, "permanent");
    }
  }

  async browse(queue: string): Promise<string[]> {
    return (await this.workspace.messages.browse(queue, ALL)).items.map(({ preview }) => preview);
  }

  async log(settings: object = {}): Promise<void> {
    await this.workspace.replayLog.put(replayLogInput.parse(settings), ACTOR);
  }

  async logged(): Promise<string[]> {
    return (await this.workspace.replayLog.messages(ALL)).items.map(({ preview }) => preview);
  }

  replayLog(queue: string, request: object = {}): Promise<void> {
    return this.workspace.logReplays.start(
      queue,
      logReplayRequest.parse({ from: "beginning", ...request }),
      ACTOR,
    );
  }

  preview(queue: string, request: object = {}): Promise<LogReplayPreview> {
    return this.workspace.logReplays.preview(
      queue,
      logReplayRequest.parse({ from: "beginning", ...request }),
    );
  }

  /** The queue's replay once it has done all it can for now. */
  async replayOf(queue: string): Promise<Queue["replay"]> {
    await this.advance();
    return (await this.workspace.queues.get(queue)).replay;
  }

  async failures(): Promise<Failure[]> {
    return (await this.workspace.failures.list(ALL)).items;
  }

  async causes(): Promise<Cause[]> {
    return (await this.workspace.causes.list(ALL)).items;
  }

  /** The largest cause, or the one given as it is now. */
  async cause(known?: { id: string }): Promise<Cause> {
    const cause = known ? await this.workspace.causes.get(known.id) : (await this.causes())[0];
    if (!cause) throw new Error("There is no cause.");
    return cause;
  }

  test(cause: Cause, request: object = {}): Promise<Cause> {
    return this.workspace.causes.test(cause.id, { deliverStale: false, ...request }, ACTOR);
  }

  replay(cause: Cause, request: object = {}): Promise<Job> {
    return this.workspace.causes.replay(
      cause.id,
      causeReplayRequest.parse({ through: cause.through, ...request }),
      ACTOR,
    );
  }

  discard(cause: Cause, confirmCount?: number): Promise<Job> {
    return this.workspace.causes.discard(cause.id, { through: cause.through, confirmCount }, ACTOR);
  }

  /** The job once it has done all it can for now. */
  async job({ id }: Job): Promise<Job> {
    await this.advance();
    return this.workspace.jobs.get(id);
  }

  /** Newest first, as "action count". */
  async audit(): Promise<string[]> {
    const { items } = await this.workspace.audit.list(ALL);
    return items.map(({ action, count }) => `${action} ${count ?? ""}`.trim());
  }
}
