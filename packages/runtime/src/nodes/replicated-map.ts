import type { Channel, PeerBus } from "./peer-bus.ts";

interface Update<Value> {
  /** All that the node said before is void. */
  isWhole: boolean;
  entries: [key: string, value: Value | null][];
}

/** What each node says of itself for the others to know, for as long as it lives. */
export class ReplicatedMap<Value> {
  readonly #own = new Map<string, Value>();
  readonly #undo = new Map<string, Map<string, () => void>>();
  readonly #channel: Channel<Update<Value>>;

  /** `apply` takes in another node's entry, and returns what takes it out again. */
  constructor(bus: PeerBus, name: string, apply: (node: string, value: Value) => () => void) {
    const forget = (node: string): void => {
      for (const undo of this.#undo.get(node)?.values() ?? []) undo();
      this.#undo.delete(node);
    };
    this.#channel = bus.channel<Update<Value>>(name, {
      onResync: (node) => this.#channel.post(node, { isWhole: true, entries: [...this.#own] }),
      onLeave: forget,
      onMessage: (node, { isWhole, entries }) => {
        if (isWhole) forget(node);
        const undo = this.#undo.get(node) ?? new Map<string, () => void>();
        this.#undo.set(node, undo);
        for (const [key, value] of entries) {
          undo.get(key)?.();
          if (value === null) undo.delete(key);
          else undo.set(key, apply(node, value));
        }
      },
    });
  }

  set(key: string, value: Value | null): void {
    if (value === null) this.#own.delete(key);
    else this.#own.set(key, value);
    this.#channel.broadcast({ isWhole: false, entries: [[key, value]] });
  }
}
