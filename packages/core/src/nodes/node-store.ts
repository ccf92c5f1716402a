import type { NodeRecord, PeerStore, Progress } from "@respool/store";

export interface NodeStore {
  /** Null if this process has the store to itself. */
  peers: PeerStore | null;
  /** Where there can be no peers, all earlier nodes are gone by this. */
  join(node: NodeRecord): Promise<void>;
  leave(id: string): Promise<void>;
  /** Puts back what a node that is gone had in flight, ends its consumers' turns and its MQTT connections, then forgets it. */
  clearAfterGone(now: number): Promise<Progress>;
}
