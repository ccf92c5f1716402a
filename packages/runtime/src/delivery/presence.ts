import type { Consumer } from "@respool/contracts";
import type { Clock } from "../clock.ts";
import type { Nodes } from "../nodes/nodes.ts";
import { ReplicatedMap } from "../nodes/replicated-map.ts";

/** A consumer over HTTP has no connection to count. Between two calls it is taken to be there this long. */
const LINGER_MS = 30_000;

export type Identity = Pick<Consumer, "name" | "actor" | "address">;

interface Present {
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

type ByQueue<Key> = Map<number, Map<Key, Present>>;

function ofQueue<Key>(all: ByQueue<Key>, queueId: number): Map<Key, Present> {
  const consumers = all.get(queueId) ?? new Map<Key, Present>();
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
  readonly #here: ByQueue<string> = new Map();
  readonly #elsewhere: ByQueue<Present> = new Map();
  readonly #replicated: ReplicatedMap<Present> | null;
  #lastNumber = 0;

  constructor({ clock, bus, isShared }: Nodes) {
    this.#clock = clock;
    const apply = (_node: string, present: Present): (() => void) => {
      ofQueue(this.#elsewhere, present.queueId).set(present, present);
      return () => remove(this.#elsewhere, present.queueId, present);
    };
    this.#replicated = isShared ? new ReplicatedMap(bus, "consumers", apply) : null;
  }

  /** Call the function returned when the consumer's call ends, or with `forGood` its connection. */
  arrive(queueId: number, identity: Identity): (forGood?: boolean) => void {
    const key = consumerKey(identity);
    const consumer = this.#here.get(queueId)?.get(key) ?? this.#newcomer(queueId, identity);
    ofQueue(this.#here, queueId).set(key, consumer);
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

  list(queueId: number): Present[] {
    const here = [...(this.#here.get(queueId)?.values() ?? [])];
    const elsewhere = this.#elsewhere.get(queueId);
    if (!elsewhere) return here.filter((one) => this.#isThere(one));
    // Behind a load balancer, one consumer's calls go to several nodes.
    const byKey = new Map<string, Present>();
    for (const one of [...here, ...elsewhere.values()].sort((a, b) => a.number - b.number)) {
      const key = consumerKey(one.identity);
      const same = byKey.get(key);
      byKey.set(
        key,
        same ? { ...same, calls: same.calls + one.calls, lastAt: Math.max(same.lastAt, one.lastAt) } : one,
      );
    }
    return [...byKey.values()].filter((one) => this.#isThere(one));
  }

  count(queueId: number): number {
    return this.list(queueId).reduce(
      (sum, { identity, calls }) => sum + (identity.name === null ? Math.max(calls, 1) : 1),
      0,
    );
  }

  /** By queue id, of every queue that has had a consumer lately. */
  counts(): Map<number, number> {
    return new Map([...this.#here.keys(), ...this.#elsewhere.keys()].map((id) => [id, this.count(id)]));
  }

  #isThere({ calls, lastAt }: Present): boolean {
    return calls > 0 || lastAt >= this.#clock.now() - LINGER_MS;
  }

  /** Only a newcomer can make the map grow, so this is when those that have gone are forgotten. */
  #newcomer(queueId: number, identity: Identity): Present {
    for (const [key, one] of this.#here.get(queueId) ?? [])
      if (!this.#isThere(one)) this.#forget(queueId, key);
    this.#lastNumber = Math.max(this.#lastNumber + 1, this.#clock.now() * 1_000);
    return { queueId, identity, number: this.#lastNumber, calls: 0, lastAt: 0 };
  }

  #forget(queueId: number, key: string): void {
    remove(this.#here, queueId, key);
    this.#replicated?.set(`${queueId} ${key}`, null);
  }
}
