import { randomBytes, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { TestServer } from "@respool/testing/start-server";
import { connectMqtt, SENDERS } from "./senders.ts";

const BODY = randomBytes(768).toString("base64");
const TICK_MS = 100;
/** With the ticks, 500 messages a second. */
const PER_TICK = { HTTP: 30, STOMP: 10, MQTT: 10 };
const TICKS_PER_CONNECTION = 20;
const FAILING_ONE_IN = 50;

/** Publishers, consumers, an output and an operator, who leave no backlog behind. */
export class SteadyLoad {
  readonly counts = { published: 0, acknowledged: 0, failed: 0, causeReplays: 0, logReplays: 0 };
  readonly #server: TestServer;
  readonly #until: AbortSignal;

  constructor(server: TestServer, until: AbortSignal) {
    this.#server = server;
    this.#until = until;
  }

  /** Rejects at the first fault. */
  async run(): Promise<void> {
    const destination = createServer((request, response) => request.resume().on("end", () => response.end()));
    await once(destination.listen(0, "127.0.0.1").unref(), "listening");
    await this.#arrange(`http://127.0.0.1:${(destination.address() as AddressInfo).port}/`);
    const consumer = await connectMqtt(this.#server);
    await consumer.subscribeAsync("$queue/socket", { qos: 1 });
    await Promise.all([
      this.#publishBatches(),
      this.#publishOver("STOMP"),
      this.#publishOver("MQTT"),
      this.#consume("work"),
      this.#consume("refilled"),
      this.#every(10_000, () => this.#replayCause()),
      this.#every(30_000, () => this.#replayLog()),
    ]).finally(() => consumer.end(true));
  }

  async #arrange(url: string): Promise<void> {
    const { api } = this.#server;
    await api.call("putReplayLog", { body: { maxSpoolMb: 32 } });
    const queues = {
      work: { subscriptions: ["HTTP/>", "STOMP/>"], retryDelayMs: 100 },
      socket: { subscriptions: ["MQTT/>"] },
      refilled: { subscriptions: ["STOMP/>"] },
      pushed: { subscriptions: ["HTTP/0/>", "HTTP/1/>"], output: { type: "http" as const, url } },
      expiring: { subscriptions: ["HTTP/2/>"], expiry: { defaultTtlMs: 5_000 }, onExpiry: "drop" as const },
    };
    for (const [name, body] of Object.entries(queues)) await api.call("putQueue", { params: { name }, body });
  }

  /** A late turn is not made up for, so that a busy machine gets less load and no burst. */
  async #every(periodMs: number, work: () => Promise<unknown>, turns = Infinity): Promise<void> {
    for (let turn = 0; turn < turns && !this.#until.aborted; turn += 1)
      await Promise.all([work(), sleep(periodMs, null, { signal: this.#until }).catch(() => undefined)]);
  }

  /** No topic comes twice, so that a cache of them would show. */
  #publishBatches(): Promise<void> {
    return this.#every(TICK_MS, async () => {
      const topics = Array.from({ length: PER_TICK.HTTP }, (_, index) => `HTTP/${index}/${randomUUID()}`);
      const messages = topics.map((topic) => ({ topic, body: BODY }));
      await this.#server.api.call("publishBatch", { body: { messages } });
      this.counts.published += messages.length;
    });
  }

  async #publishOver(protocol: "STOMP" | "MQTT"): Promise<void> {
    const body = Buffer.from(BODY);
    while (!this.#until.aborted) {
      const sender = await SENDERS[protocol](this.#server);
      const send = async (): Promise<void> => {
        const topic = `${protocol}/${randomUUID()}`;
        await sender.send({ topic, body, contentType: "text/plain", headers: { "sent-on": topic } });
        this.counts.published += 1;
      };
      const tick = () => Promise.all(Array.from({ length: PER_TICK[protocol] }, send));
      await this.#every(TICK_MS, tick, TICKS_PER_CONNECTION).finally(sender.close);
    }
  }

  #consume(name: string): Promise<void> {
    const { api } = this.#server;
    const params = { name };
    return this.#every(TICK_MS, async () => {
      const { items } = await api.call("receive", { params, body: { max: 1_000 } });
      const ack: string[] = [];
      const fail = [];
      for (const { id, receipt, replayed } of items) {
        const errorClass = Math.random() < 0.5 ? ("permanent" as const) : ("transient" as const);
        if (name !== "work" || replayed || Math.random() * FAILING_ONE_IN >= 1) ack.push(receipt);
        else fail.push({ receipt, errorClass, error: `Order ${id} has no customer` });
      }
      await api.call("settle", { params, body: { ack, fail } });
      this.counts.acknowledged += ack.length;
      this.counts.failed += fail.length;
    });
  }

  async #replayCause(): Promise<void> {
    const { api } = this.#server;
    const [cause] = (await api.call("listCauses", { query: { queue: "work" } })).items;
    if (!cause || cause.job?.state === "running") return;
    await api.call("replayCause", { params: { id: cause.id }, body: { through: cause.through } });
    this.counts.causeReplays += 1;
  }

  async #replayLog(): Promise<void> {
    const { api } = this.#server;
    const params = { name: "refilled" };
    const { replay, stats } = await api.call("getQueue", { params });
    if (replay.job?.state === "running") return;
    // From before all that waits, which would else go to Overflow and stay.
    const fromMs = Math.min(Date.now(), Date.parse(stats.oldestAt ?? "") || Infinity) - 5_000;
    await api.call("startLogReplay", {
      params,
      body: { from: "time", time: new Date(fromMs).toISOString() },
    });
    this.counts.logReplays += 1;
  }
}
