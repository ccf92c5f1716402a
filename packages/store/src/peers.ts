/** With a beat and a takeover's step, well within the 15 seconds that are promised. */
export const GIVEN_UP_AFTER_MS = 8_000;

/** One run of a process. One that was given up and comes back is a new node. */
export interface NodeRecord {
  id: string;
  name: string;
  pid: number;
  version: string;
  startedAt: number;
}

export interface SeenNode extends NodeRecord {
  /** Since its last heartbeat, by the database's clock. */
  silentMs: number;
  /** It can claim nothing, and what it holds is being put back. */
  isGone: boolean;
}

/** What a database that several nodes share has besides. */
export interface PeerStore {
  /** Says that the node is alive, unless it is gone, and lists all nodes. */
  beat(id: string): Promise<SeenNode[]>;
  /** Has those that were silent for so long count as gone. */
  giveUp(silentMs: number): Promise<void>;
  /** A sender's texts arrive in order, but a fault may lose some. */
  send(envelopes: readonly { to: string; text: string }[]): Promise<void>;
  /** Takes some of the texts that wait for a node. */
  receive(id: string): Promise<string[]>;
  /** Calls back when texts wait, until the signal or a fault ends that. Through a pooler it `cannot`. */
  listen(id: string, onHint: () => void, until: AbortSignal): Promise<"ended" | "cannot">;
}
