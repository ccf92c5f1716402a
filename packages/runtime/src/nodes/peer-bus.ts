import { MB } from "@respool/contracts";
import type { PeerStore } from "@respool/store";
import { Loop, type LoopHost } from "../background/loop.ts";

const POLL_MS = 1_000;
/** Where the database cannot say that a message has come. */
const POLL_WITHOUT_HINTS_MS = 40;
const MOST_WAITING_CHARACTERS = 32 * MB;
const CHARACTERS_PER_ENVELOPE = MB;

interface Envelope {
  from: string;
  /** Counts a sender's envelopes to one node, so that a loss shows. */
  number: number;
  letters: [channel: string, message: unknown][];
}

interface Peer {
  /** Each is the JSON of a channel and a message. */
  waiting: string[];
  characters: number;
  /** An envelope goes even if it is empty. */
  isDue: boolean;
  sent: number;
  received: number;
}

interface Listener<Message> {
  onMessage(from: string, message: Message): void;
  /** The node is new, or messages between the two were lost: whatever it should know must be told again. */
  onResync?(node: string): void;
  onLeave?(node: string): void;
}

export interface Channel<Message> {
  /** False if the node is not known, or too much waits for it. */
  post(to: string, message: Message): boolean;
  broadcast(message: Message): void;
}

/** Messages between nodes, which go through the database. Those from one node arrive in order. */
export class PeerBus {
  readonly loops: Loop[] = [];
  readonly #peers = new Map<string, Peer>();
  readonly #listeners = new Map<string, Listener<never>>();
  readonly #sender: Loop | null = null;
  readonly #listener: Loop | null = null;
  readonly #resync: Channel<null>;
  #self = "";
  /** The latest that were taken off the list. One that wakes from a freeze is not heard under its old id. */
  #departed: string[] = [];
  #listening = new AbortController();
  #hasHints = false;

  constructor(host: LoopHost, store: PeerStore | null) {
    this.#resync = this.channel<null>("again", { onMessage: (from) => this.#announceResync(from) });
    if (!store) return;
    this.#sender = new Loop({ name: "telling other nodes", unit: "letters" }, host, async (meter) => {
      meter.done += await this.#send(store);
      return POLL_MS;
    });
    const receiver = new Loop({ name: "hearing from other nodes", unit: "letters" }, host, async (meter) => {
      const texts = await store.receive(this.#self);
      for (const text of texts) meter.done += this.#open(JSON.parse(text));
      return texts.length > 1 ? 0 : this.#hasHints ? POLL_MS : POLL_WITHOUT_HINTS_MS;
    });
    this.#listener = new Loop({ name: "waiting for other nodes", unit: "hints" }, host, async (meter) => {
      const onHint = (): void => {
        this.#hasHints = true;
        meter.done += 1;
        receiver.wake();
      };
      const how = await store.listen(this.#self, onHint, this.#listening.signal).finally(() => {
        this.#hasHints = false;
      });
      return how === "cannot" ? 60 * POLL_MS : POLL_MS;
    });
    this.loops.push(this.#sender, receiver);
  }

  get peers(): string[] {
    return [...this.#peers.keys()];
  }

  channel<Message>(name: string, listener: Listener<Message>): Channel<Message> {
    this.#listeners.set(name, listener);
    const post = (to: string, text: string): boolean => {
      const peer = this.#peers.get(to);
      if (!peer || peer.characters > MOST_WAITING_CHARACTERS) return false;
      peer.waiting.push(text);
      peer.characters += text.length;
      this.#sender?.wake();
      return true;
    };
    return {
      post: (to, message) => post(to, JSON.stringify([name, message])),
      broadcast: (message) => {
        if (this.#peers.size === 0) return;
        const text = JSON.stringify([name, message]);
        for (const [to, peer] of this.#peers) {
          // Skipping a number has the node ask for all that it should know.
          if (!post(to, text)) peer.sent += 1;
        }
      },
    };
  }

  /** Starts anew under a node's id. */
  open(self: string): void {
    this.setPeers([]);
    this.#self = self;
    this.#listening.abort();
    this.#listening = new AbortController();
    for (const loop of [this.#listener, ...this.loops]) loop?.wake();
  }

  /** Each gets an envelope, by which it sees if the one before was lost. */
  setPeers(ids: readonly string[]): void {
    for (const id of this.peers.filter((known) => !ids.includes(known))) {
      this.#peers.delete(id);
      this.#departed = [id, ...this.#departed].slice(0, 100);
      for (const { onLeave } of this.#listeners.values()) onLeave?.(id);
    }
    for (const id of ids) this.#peer(id).isDue = true;
    if (ids.length > 0) this.#sender?.wake();
  }

  async close(): Promise<void> {
    const stopped = [this.#listener, ...this.loops].map((loop) => loop?.stop());
    this.#listening.abort();
    await Promise.all(stopped);
    this.setPeers([]);
  }

  #peer(id: string): Peer {
    const known = this.#peers.get(id);
    if (known) return known;
    const peer = { waiting: [], characters: 0, isDue: true, sent: 0, received: 0 };
    this.#peers.set(id, peer);
    this.#announceResync(id);
    return peer;
  }

  #announceResync(id: string): void {
    for (const { onResync } of this.#listeners.values()) onResync?.(id);
  }

  async #send(store: PeerStore): Promise<number> {
    const envelopes: { to: string; text: string }[] = [];
    let count = 0;
    for (const [to, peer] of this.#peers) {
      if (!peer.isDue && peer.waiting.length === 0) continue;
      let characters = 0;
      const end = peer.waiting.findIndex(({ length }) => {
        if (characters >= CHARACTERS_PER_ENVELOPE) return true;
        characters += length;
        return false;
      });
      const messages = peer.waiting.splice(0, end === -1 ? Infinity : end);
      peer.characters -= characters;
      peer.isDue = false;
      peer.sent += 1;
      count += messages.length;
      envelopes.push({
        to,
        text: `{"from":"${this.#self}","number":${peer.sent},"letters":[${messages.join()}]}`,
      });
      if (peer.waiting.length > 0) this.#sender?.wake();
    }
    if (envelopes.length > 0) await store.send(envelopes);
    return count;
  }

  #open({ from, number, letters: messages }: Envelope): number {
    if (!this.#peers.has(from) && this.#departed.includes(from)) return 0;
    const peer = this.#peer(from);
    if (number !== peer.received + 1) {
      // Both ways, as what was lost may have been this very request.
      this.#resync.post(from, null);
      this.#announceResync(from);
    }
    peer.received = number;
    for (const [channel, message] of messages)
      this.#listeners.get(channel)?.onMessage(from, message as never);
    return messages.length;
  }
}
