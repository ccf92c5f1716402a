import type { Consumer } from "@respool/contracts";
import type { Clock } from "../clock.ts";
import type { Nodes } from "../nodes/nodes.ts";
import { ReplicatedMap } from "../nodes/replicated-map.ts";

/** A consumer over HTTP has no connection to count. Between two calls it is taken to be there this long. */
const LINGER_MS = 30_000;

export type Identity = Pick<Consumer, "name" | "actor" | "address">;

interface KnownConsumer {
  queueId: number;
  identity: Identity;
  /** In the order of first arrival. */
  number: number;
  calls: number;
  lastAt: number;
}

/** A consumer that names itself stays the same one when its address changes. */
export function consumerKey({ name, actor, address }: Identity): string {
  return JSON.stringify(name === null ? [actor, null, address] : [actor, name]);
}

export function consumerLabel({ name, actor, address }: Identity): string {
  return name ?? `${actor} at ${address}`;
}

type ByQueue<Key> = Map<number, Map<Key, KnownConsumer>>;

function ofQueue<Key>(all: ByQueue<Key>, queueId: number): Map<Key, KnownConsumer> {
  const consumers = all.get(queueId) ?? new Map<Key, KnownConsumer>();
  all.set(queueId, consumers);
  return consumers;
}

function remove<Key>(all: ByQueue<Key>, queueId: number, key: Key): void {
  all.get(queueId)?.delete(key);
  if (all.get(queueId)?.size === 0) all.delete(queueId);
}

/** Knows who reads each queue, on any node. */
export class Presence {
  readonly #clock: Clock;
  readonly #local: ByQueue<string> = new Map();
  readonly #remote: ByQueue<KnownConsumer> = new Map();
  readonly #replicated: ReplicatedMap<KnownConsumer> | null;
  #lastNumber = 0;

  constructor({ clock, bus, isShared }: Nodes) {
    this.#clock = clock;
    const apply = (_node: string, consumer: KnownConsumer): (() => void) => {
      ofQueue(this.#remote, consumer.queueId).set(consumer, consumer);
      return () => remove(this.#remote, consumer.queueId, consumer);
    };
    this.#replicated = isShared ? new ReplicatedMap(bus, "consumers", apply) : null;
  }

  /** Call the function returned when the consumer's call ends, or with `forGood` its connection. */
  register(queueId: number, identity: Identity): (forGood?: boolean) => void {
    const key = consumerKey(identity);
    const consumer = this.#local.get(queueId)?.get(key) ?? this.#create(queueId, identity);
    ofQueue(this.#local, queueId).set(key, consumer);
    const note = (calls: number): void => {
      consumer.calls += calls;
      consumer.lastAt = this.#clock.now();
      this.#replicated?.set(`${queueId} ${key}`, consumer);
    };
    note(1);
    return (forGood) => {
      note(-1);
      if (forGood && consumer.calls === 0) this.#forget(queueId, key);
    };
  }

  list(queueId: number): KnownConsumer[] {
    const local = [...(this.#local.get(queueId)?.values() ?? [])];
    const remote = this.#remote.get(queueId);
    if (!remote) return local.filter((one) => this.#isPresent(one));
    // Behind a load balancer, one consumer's calls go to several nodes.
    const byKey = new Map<string, KnownConsumer>();
    for (const one of [...local, ...remote.values()].sort((a, b) => a.number - b.number)) {
      const key = consumerKey(one.identity);
      const same = byKey.get(key);
      byKey.set(
        key,
        same ? { ...same, calls: same.calls + one.calls, lastAt: Math.max(same.lastAt, one.lastAt) } : one,
      );
    }
    return [...byKey.values()].filter((one) => this.#isPresent(one));
  }

  /** As `count(queueId) > 0`, without making a list. */
  has(queueId: number): boolean {
    for (const one of this.#local.get(queueId)?.values() ?? []) if (this.#isPresent(one)) return true;
    for (const one of this.#remote.get(queueId)?.values() ?? []) if (this.#isPresent(one)) return true;
    return false;
  }

  count(queueId: number): number {
    return this.list(queueId).reduce(
      (sum, { identity, calls }) => sum + (identity.name === null ? Math.max(calls, 1) : 1),
      0,
    );
  }

  /** By queue id, of every queue that has had a consumer lately. */
  counts(): Map<number, number> {
    return new Map([...this.#local.keys(), ...this.#remote.keys()].map((id) => [id, this.count(id)]));
  }

  #isPresent({ calls, lastAt }: KnownConsumer): boolean {
    return calls > 0 || lastAt >= this.#clock.now() - LINGER_MS;
  }

  /** Only a new consumer can make the map grow, so this is when those that have gone are forgotten. */
  #create(queueId: number, identity: Identity): KnownConsumer {
    for (const [key, one] of this.#local.get(queueId) ?? [])
      if (!this.#isPresent(one)) this.#forget(queueId, key);
    this.#lastNumber = Math.max(this.#lastNumber + 1, this.#clock.now() * 1_000);
    return { queueId, identity, number: this.#lastNumber, calls: 0, lastAt: 0 };
  }

  #forget(queueId: number, key: string): void {
    remove(this.#local, queueId, key);
    this.#replicated?.set(`${queueId} ${key}`, null);
  }
}
