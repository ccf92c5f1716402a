import { expect } from "vitest";
import { refusedAs } from "./contract.ts";
import { inconsistencies } from "./inconsistencies.ts";
import { type ModelCopy, QueueModel } from "./queue-model.ts";
import { ACTOR, aMessage, type Rig } from "./rig.ts";

const ACK_TIMEOUT_MS = 30_000;
const HOUR_MS = 3_600_000;

interface LoggedModel {
  number: number;
  id: string;
  topic: string;
  loggedAt: number;
  stale: boolean;
}

/** Does each thing to a real broker and to a model, and expects the same of both. */
export class BrokerModel {
  readonly queues = [new QueueModel("shared", "a", false), new QueueModel("ordered", "", true)] as const;
  /** Which replay states and endings were met, so that a run which meets none cannot pass unnoticed. */
  readonly met: Set<string>;
  readonly #rig: Rig;
  #log: LoggedModel[] = [];
  #logging = true;
  #numbers = 0;
  #latestTime = 0;

  constructor(rig: Rig, met: Set<string>) {
    this.#rig = rig;
    this.met = met;
  }

  async setUp(): Promise<void> {
    await this.#rig.log();
    for (const { name, prefix, inOrder } of this.queues) {
      await this.#rig.queue(name, {
        subscriptions: [`${prefix}*`],
        inOrder,
        retryDelayMs: 0,
        maxAttempts: 1_000,
        ackTimeoutMs: ACK_TIMEOUT_MS,
      });
    }
  }

  async publish(topic: string, count: number, expires: boolean): Promise<void> {
    const { clock, workspace } = this.#rig;
    const numbers = Array.from({ length: count }, () => ++this.#numbers);
    const published = await workspace.publisher.publish(
      numbers.map((number) => aMessage({ topic }, String(number), { ttlMs: Number(expires) })),
      ACTOR,
    );
    const loggedAt = Math.max(clock.now(), this.#log.at(-1)?.loggedAt ?? 0);
    for (const [index, number] of numbers.entries()) {
      if (this.#logging)
        this.#log.push({ number, id: published[index]?.id ?? "", topic, loggedAt, stale: expires });
      for (const queue of this.queues.filter(({ prefix }) => topic.startsWith(prefix))) {
        if (expires) queue.failures.push(number);
        else queue.add(number, "live");
      }
    }
    // Far enough that no later jump back makes them fresh again.
    if (expires) await this.advance(3 * HOUR_MS);
  }

  /** G3: exactly the next ones come, in order. After a lapse they come as G11 allows. */
  async receive(queue: QueueModel, max: number): Promise<ModelCopy[]> {
    const now = this.#rig.clock.now();
    const answers = queue.answers(max, now);
    const received = await this.#rig.receive(queue.name, max);
    const got = received.map(({ body, replayed }) => `${body} ${replayed}`).join();
    const allowed = answers.map(({ copies }) =>
      copies.map(({ number, origin }) => `${number} ${origin !== "live"}`).join(),
    );
    expect(allowed).toContain(got);
    const { copies: expected = [], isProbe } = answers[allowed.indexOf(got)] ?? {};
    if (isProbe) queue.lostAlone = [];
    if (isProbe && expected[0]) Object.assign(expected[0], { isSuspect: true, goesAlone: true });
    queue.window *= 2;
    return expected.map((copy, index) =>
      Object.assign(copy, {
        state: "in-flight",
        dueAt: now + ACK_TIMEOUT_MS,
        receipt: received[index]?.receipt,
      }),
    );
  }

  async settle(
    queue: QueueModel,
    copies: ModelCopy[],
    how: "ack" | "transient" | "permanent",
  ): Promise<void> {
    const receipts = copies.map(({ receipt = "" }) => receipt);
    const request =
      how === "ack"
        ? { ack: receipts }
        : { fail: receipts.map((receipt) => ({ receipt, error: "no", errorClass: how })) };
    expect(await this.#rig.settle(queue.name, request)).toEqual([]);
    if (how === "permanent") queue.failures.push(...copies.map(({ number }) => number));
    if (how === "transient") for (const copy of copies) queue.retry(copy, this.#rig.clock.now());
    else queue.settle(copies);
  }

  async replayFailure(queue: QueueModel): Promise<void> {
    const { failures } = this.#rig.workspace;
    const [failure] = (await failures.list({ limit: 1, queue: queue.name })).items;
    if (failure?.reason !== "refused") return;
    expect(await failures.replay({ ids: [failure.id], deliverStale: false }, ACTOR)).toEqual({
      done: 1,
      skipped: [],
    });
    queue.failures.splice(queue.failures.indexOf(Number(failure.preview)), 1);
    queue.add(Number(failure.preview), "failure");
  }

  async replay(queue: QueueModel, from: "beginning" | "time" | "after-id", share: number): Promise<void> {
    const at = this.#log[Math.floor(share * this.#log.length)];
    const [request, inRange]: [object, (one: LoggedModel) => boolean] =
      !at || from === "beginning"
        ? [{}, () => true]
        : from === "time"
          ? [{ from, time: new Date(at.loggedAt).toISOString() }, (one) => one.loggedAt >= at.loggedAt]
          : [{ from, id: at.id }, (one) => one.number > at.number];
    if (queue.replay === "running") {
      return expect(this.#rig.replayLog(queue.name, request)).rejects.toMatchObject(
        refusedAs("replay-running"),
      );
    }
    const covered = this.#log.filter((one) => inRange(one) && one.topic.startsWith(queue.prefix));
    const arriving = covered.filter(({ stale }) => !stale);
    const { overflow } = queue;
    queue.startReplay(
      covered.map(({ number }) => number),
      arriving.map(({ number }) => number),
    );
    expect(await this.#rig.preview(queue.name, request)).toMatchObject({
      willArrive: arriving.length,
      stale: covered.length - arriving.length,
      willDisplace: queue.overflow - overflow,
    });
    await this.#rig.replayLog(queue.name, request);
  }

  async cancel(queue: QueueModel): Promise<void> {
    if (queue.replay !== "running") return;
    await this.#rig.workspace.logReplays.cancel(queue.name, ACTOR);
    queue.endReplay("failed");
    this.met.add("cancelled");
  }

  /** A replay that the preview does not name must go on to deliver all that it promised. */
  async trim(share: number): Promise<void> {
    const { replayLog } = this.#rig.workspace;
    const before = this.#log[Math.floor(share * this.#log.length)]?.loggedAt ?? Infinity;
    const request =
      before === Infinity ? ({ all: true } as const) : { before: new Date(before).toISOString() };
    const { messages, breaks } = await replayLog.previewTrim(request);
    await replayLog.trim(request, ACTOR);
    expect(messages).toBe(this.#log.filter(({ loggedAt }) => loggedAt < before).length);
    this.#log = this.#log.slice(messages);
    for (const queue of this.queues.filter(({ name }) => breaks.includes(name))) queue.endReplay("failed");
    if (breaks.length > 0) this.met.add("overtaken");
  }

  async switchLogging(): Promise<void> {
    this.#logging = !this.#logging;
    await this.#rig.workspace.replayLog.patch({ incoming: this.#logging }, ACTOR);
  }

  jumpBack(ms: number): void {
    const { clock } = this.#rig;
    clock.jump(Math.max(-ms, this.#latestTime - HOUR_MS - clock.now()));
  }

  async advance(ms: number): Promise<void> {
    await this.#rig.advance(ms);
    const now = this.#rig.clock.now();
    this.#latestTime = Math.max(this.#latestTime, now);
    for (const queue of this.queues) {
      queue.lapse(now);
      // A clock that was set back makes no wait longer than its full length.
      for (const copy of queue.copies)
        copy.dueAt = Math.min(copy.dueAt, copy.state === "in-flight" ? now + ACK_TIMEOUT_MS : now);
    }
  }

  /** G2 and G9: each message is where the model has it, and every counter equals its rows. */
  async check(): Promise<void> {
    const { workspace, database } = this.#rig;
    await this.advance(250);
    for (const queue of this.queues) {
      const { stats, replay } = await workspace.queues.get(queue.name);
      this.met.add(replay.state);
      expect(queue.replay === "running" ? ["active", "pending-complete"] : [queue.replay]).toContain(
        replay.state,
      );
      expect(stats).toMatchObject({
        // The broker holds only a window of an active replay.
        ...(replay.state !== "active" && { waiting: queue.having("waiting").length }),
        inFlight: queue.having("in-flight").length,
        hidden: queue.having("hidden").length,
        failed: queue.failures.length,
        overflow: queue.overflow,
      });
    }
    expect((await workspace.replayLog.get()).stats.messages).toBe(this.#log.length);
    expect(await inconsistencies(database)).toEqual([]);
  }
}
