import { randomBytes } from "node:crypto";
import type { NodeList, ServerProcess } from "@respool/contracts";
import type { Core } from "@respool/core";
import { isoTime, notFound } from "@respool/core";
import type { NodeRecord, PeerStore, SeenNode } from "@respool/store";
import { GIVEN_UP_AFTER_MS } from "@respool/store";
import { Loop, type LoopHost } from "../background/loop.ts";
import type { Clock } from "../clock.ts";
import { PeerBus } from "./peer-bus.ts";
import { Rpc } from "./rpc.ts";

const BEAT_MS = 1_000;
/** For this long after the database has heard from a node, no other can have given it up. */
const SURELY_LIVE_MS = GIVEN_UP_AFTER_MS - 2_000;
/** A node that has missed this much is shown as silent. */
const SILENT_AFTER_MS = 3_000;
/** When the database is back after an outage, all nodes have been silent. Each gets this many beats to speak. */
const BEATS_BEFORE_JUDGING = 4;

function newId(): string {
  return randomBytes(6).toString("hex");
}

/** This node, and the others that share its store. Who is alive is the database's to say. */
export class Nodes {
  readonly bus: PeerBus;
  readonly clock: Clock;
  /** Called when this node learns that the others have taken over what it held. It goes on under a new id. */
  onGivenUp: () => void = () => undefined;
  readonly #core: Core;
  readonly #peers: PeerStore | null;
  readonly #ownLoops: Loop[] = [];
  readonly #ping: Rpc<null, null>;
  #self: NodeRecord;
  #seen: SeenNode[] = [];
  #beatsInARow = 0;
  /** When the last heartbeat that was accepted set out. */
  #lastBeatAt = -Infinity;

  constructor(
    parts: LoopHost & { core: Core; peers: PeerStore | null },
    self: Pick<NodeRecord, "name" | "version">,
  ) {
    const { peers } = parts;
    this.clock = parts.clock;
    this.#core = parts.core;
    this.#peers = peers;
    this.#self = { ...self, id: newId(), pid: process.pid, startedAt: parts.clock.now() };
    this.bus = new PeerBus(parts, peers);
    this.#ping = new Rpc(this, "ping", () => null);
    if (!peers) return;
    // Two loops, as a heartbeat must not wait for a commit.
    const takeover = new Loop({ name: "takeover", unit: "deliveries and sessions" }, parts, async (meter) => {
      meter.done += await this.#takeOver(peers);
      return 60 * BEAT_MS;
    });
    const heartbeat = new Loop({ name: "heartbeat", unit: "beats" }, parts, async (meter) => {
      await this.#beat(peers);
      meter.done += 1;
      if (this.#seen.some(({ isGone, silentMs }) => isGone || silentMs >= GIVEN_UP_AFTER_MS)) takeover.wake();
      return BEAT_MS;
    });
    this.#ownLoops.push(heartbeat, takeover);
  }

  /** Marks what this node holds, so that it can be put back when the node has gone. */
  get id(): string {
    return this.#self.id;
  }

  get startedAt(): number {
    return this.#self.startedAt;
  }

  get isShared(): boolean {
    return this.#peers !== null;
  }

  get process(): ServerProcess {
    const { id, name, pid, startedAt } = this.#self;
    return { id, node: name, pid, startedAt: isoTime(startedAt) };
  }

  get loops(): Loop[] {
    return [...this.#ownLoops, ...this.bus.loops];
  }

  list(): NodeList {
    const others = this.#seen.filter(({ id, isGone }) => id !== this.id && !isGone);
    const items = [{ ...this.#self, silentMs: 0 }, ...others]
      .sort((a, b) => a.name.localeCompare(b.name) || a.startedAt - b.startedAt)
      .map(({ id, name, pid, version, startedAt, silentMs }) => ({
        id,
        node: name,
        pid,
        version,
        startedAt: isoTime(startedAt),
        state: silentMs >= SILENT_AFTER_MS ? ("silent" as const) : ("up" as const),
      }));
    return { items, nextCursor: null, answeredBy: this.id, store: this.isShared ? "postgresql" : "sqlite" };
  }

  /** The id of the node with this id or name. Without either, this one's. */
  find(node: string | undefined): string {
    if (node === undefined || node === this.id) return this.id;
    const id = this.bus.peers.includes(node) ? node : this.list().items.find((one) => one.node === node)?.id;
    if (id === undefined)
      throw notFound("node", node, "It may have stopped. GET /api/v1/nodes lists those that run.");
    return id;
  }

  /** Whether the others may have taken over what this node holds as `id`, which was live at `liveAt` or later. */
  mayBeGivenUp(id: string, liveAt: number): boolean {
    if (!this.isShared) return false;
    return id !== this.id || this.clock.now() - Math.max(liveAt, this.#lastBeatAt) > SURELY_LIVE_MS;
  }

  /** Resolves when the other nodes know all that this one has told them, but for those that do not answer. */
  async caughtUp(): Promise<void> {
    await this.#ping.callAll(null);
  }

  async start(): Promise<void> {
    await this.#core.nodes.join(this.#self);
    await this.#clearAfterGone();
    if (!this.#peers) return;
    this.bus.open(this.id);
    await this.#beat(this.#peers);
    for (const loop of this.#ownLoops) loop.wake();
    // Their answers follow what they tell a newcomer.
    await this.caughtUp();
  }

  /** If the database is away, the others give this node up in their own time. */
  async stop(): Promise<void> {
    await Promise.all([this.bus.close(), ...this.#ownLoops.map((loop) => loop.stop())]);
    if (this.isShared)
      await this.#core.nodes
        .leave(this.id)
        .then(() => this.#clearAfterGone())
        .catch(() => undefined);
  }

  async #beat(peers: PeerStore): Promise<void> {
    const beatsBefore = this.#beatsInARow;
    this.#beatsInARow = 0;
    const sentAt = this.clock.now();
    this.#seen = await peers.beat(this.id);
    const live = this.#seen.filter(({ isGone }) => !isGone).map(({ id }) => id);
    if (live.includes(this.id)) {
      this.#beatsInARow = beatsBefore + 1;
      this.#lastBeatAt = sentAt;
      this.bus.setPeers(live.filter((id) => id !== this.id));
      return;
    }
    const self = { ...this.#self, id: newId() };
    this.onGivenUp();
    await this.#core.nodes.join(self);
    // Again, for those that connected meanwhile.
    this.onGivenUp();
    this.#self = self;
    this.bus.open(self.id);
    await this.#beat(peers);
  }

  async #takeOver(peers: PeerStore): Promise<number> {
    const isDue = this.#seen.some(({ isGone, silentMs }) => !isGone && silentMs >= GIVEN_UP_AFTER_MS);
    if (isDue && this.#beatsInARow >= BEATS_BEFORE_JUDGING) await peers.giveUp(GIVEN_UP_AFTER_MS);
    return this.#clearAfterGone();
  }

  async #clearAfterGone(): Promise<number> {
    for (let total = 0; ; ) {
      const { done, more } = await this.#core.nodes.clearAfterGone(this.clock.now());
      total += done;
      if (!more) return total;
    }
  }
}
