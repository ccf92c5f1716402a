import { expect, onTestFinished } from "vitest";
import { statsOf } from "../arrange.ts";
import { RawMqtt } from "../clients/raw-mqtt.ts";
import { ackOf, stompClient } from "../clients/stomp-socket.ts";
import { startDestination } from "../http-destination.ts";
import type { LoadBalancer } from "./load-balancer.ts";
import { eventually } from "./nodes-for-test.ts";

const HTTP_SENDERS = ["x", "y", "z"];
const BATCH = 4;
const RETRYING = { maxAttempts: 1_000, retryDelayMs: 1, ackTimeoutMs: 3_000 };

/** A body is its sender, its partition key and its number. */
function groupedBy(words: number, bodies: Iterable<string>): Record<string, string[]> {
  const groups: Record<string, string[]> = {};
  for (const body of bodies) {
    const key = body.split(" ", words).join(" ");
    groups[key] ??= [];
    groups[key].push(body);
  }
  return groups;
}

/** Publishers and consumers of several kinds, with a ledger of what was confirmed and of what arrived where. */
export class LedgerLoad {
  readonly #nodes: LoadBalancer;
  /** Published over HTTP with an idempotency key, and so stored once. */
  readonly #confirmed: string[] = [];
  readonly #confirmedByMqtt: string[] = [];
  readonly #confirmedInOrder: string[] = [];
  readonly #byStomp = new Set<string>();
  readonly #partitioned = new Set<string>();
  #pushed: (path: string) => Set<string> = () => new Set();
  #publishers: Promise<void>[] = [];
  #isPublishing = true;
  #isConsuming = true;

  constructor(nodes: LoadBalancer) {
    this.#nodes = nodes;
    onTestFinished(() => {
      this.#isPublishing = false;
      this.#isConsuming = false;
    });
  }

  async start(): Promise<void> {
    const { url, received } = await startDestination();
    this.#pushed = (path) =>
      new Set(received.filter(({ request }) => request.url === path).map(({ body }) => `${body}`));
    const output = (path: string) => ({ type: "http" as const, url: url + path });
    const queues = {
      stomp: { subscriptions: ["http/>", "mqtt"] },
      pushed: { subscriptions: ["http/>", "mqtt"], output: output("/pushed") },
      ordered: { subscriptions: ["http/ordered"], inOrder: true, output: output("/ordered") },
      partitioned: { subscriptions: ["http/>"], partitions: 64 },
      refilled: { subscriptions: ["http/>"] },
    };
    await this.#nodes.call(async ({ api }) => {
      await api.call("putReplayLog");
      for (const [name, body] of Object.entries(queues))
        await api.call("putQueue", { params: { name }, body: { ...RETRYING, ...body } });
    });
    this.#publishers = [...HTTP_SENDERS.map((sender) => this.#publish(sender)), this.#publishByMqtt()];
    // What they fail to get, `check` misses.
    void Promise.allSettled([...this.#publishers, this.#consumeByStomp(), this.#consumePartitions()]);
  }

  /** Resolves when both kinds of publisher have had more confirmed. */
  async progress(): Promise<void> {
    const [http, mqtt] = [this.#confirmed.length, this.#confirmedByMqtt.length];
    await eventually(() => {
      expect(this.#confirmed.length).toBeGreaterThan(http + 100);
      expect(this.#confirmedByMqtt.length).toBeGreaterThan(mqtt + 5);
    });
  }

  async replayLog(): Promise<void> {
    await this.#nodes.call(({ api }) =>
      api.call("startLogReplay", { params: { name: "refilled" }, body: { from: "beginning" } }),
    );
  }

  /** Ends the load, and compares what arrived with the ledger. A repeat is allowed only where a delivery was cut off. */
  async check(): Promise<void> {
    this.#isPublishing = false;
    await Promise.all(this.#publishers);
    const refilled: string[] = [];
    while (refilled.length < this.#confirmed.length) {
      const bodies = await this.#take("refilled", 10_000);
      if (bodies.length === 0) break;
      refilled.push(...bodies);
    }
    expect(groupedBy(1, refilled)).toEqual(groupedBy(1, this.#confirmed));
    for (const name of ["stomp", "pushed", "ordered", "partitioned", "refilled"])
      await this.#nodes.call(async ({ api }) =>
        expect(await statsOf(api, { name }), name).toMatchObject({
          waiting: 0,
          inFlight: 0,
          hidden: 0,
          failed: 0,
          overflow: 0,
        }),
      );
    this.#isConsuming = false;
    const all = [...this.#confirmed, ...this.#confirmedByMqtt];
    for (const arrived of [this.#byStomp, this.#pushed("/pushed")])
      expect(all.filter((body) => !arrived.has(body))).toEqual([]);
    expect(groupedBy(1, this.#pushed("/ordered"))).toEqual(groupedBy(1, this.#confirmedInOrder));
    expect(groupedBy(2, this.#partitioned)).toEqual(groupedBy(2, this.#confirmed));
  }

  async #publish(sender: string): Promise<void> {
    for (let from = 0; this.#isPublishing; from += BATCH) {
      const messages = Array.from({ length: BATCH }, (_, index) => {
        const number = from + index;
        const partitionKey = `${sender} ${number % 16}`;
        const body = `${partitionKey} ${number}`;
        return { topic: number % 40 ? "http/any" : "http/ordered", partitionKey, body, idempotencyKey: body };
      });
      await this.#nodes.call(({ api }) => api.call("publishBatch", { body: { messages } }));
      for (const { topic, body } of messages) {
        this.#confirmed.push(body);
        if (topic === "http/ordered") this.#confirmedInOrder.push(body);
      }
    }
  }

  async #publishByMqtt(): Promise<void> {
    let number = 0;
    while (this.#isPublishing)
      await this.#nodes.call(async (node) => {
        const client = await RawMqtt.connect(node);
        for (let count = 0; count < 20 && this.#isPublishing; count += 1) {
          const body = `mqtt ${number++}`;
          if ((await client.publish("mqtt", body)) === 0) this.#confirmedByMqtt.push(body);
        }
        await client.disconnect();
      });
  }

  async #consumeByStomp(): Promise<void> {
    while (this.#isConsuming)
      await this.#nodes.call(async (node) => {
        if (!this.#isConsuming) return;
        const client = await stompClient(node);
        client.write("SUBSCRIBE", { id: "1", destination: "/queue/stomp", ack: "client-individual" });
        for (;;) {
          const message = await client.next("MESSAGE").catch(() => null);
          if (!message) return;
          this.#byStomp.add(message.text);
          client.write("ACK", ackOf(message));
        }
      });
  }

  async #consumePartitions(): Promise<void> {
    while (this.#isConsuming) await this.#take("partitioned", 500, (body) => this.#partitioned.add(body));
  }

  async #take(name: string, waitMs: number, note?: (body: string) => void): Promise<string[]> {
    const params = { name };
    const { items } = await this.#nodes.call(({ api }) =>
      api.call("receive", { params, body: { max: 1_000, waitMs } }),
    );
    const bodies = items.map(({ body }) => `${body}`);
    for (const body of bodies) note?.(body);
    const ack = items.map(({ receipt }) => receipt);
    if (ack.length > 0) await this.#nodes.call(({ api }) => api.call("settle", { params, body: { ack } }));
    return bodies;
  }
}
