import type { Message, Qos } from "@respool/core";
import type { BatcherLink } from "../clients/publish-batcher.ts";

/** A message as one subscriber gets it. */
export interface Addressed {
  message: Omit<Message, "id" | "sentToQueueId">;
  expiresAt: number | null;
  qos: Qos;
  retain: boolean;
  subscriptionIds: number[];
}

/** Why a message was not sent. */
export type Unsendable = { reason: "too-large" | "refused"; error: string } | { reason: "closed" };

/** What a session needs of the listener. None of these may throw. */
export interface SessionLink extends BatcherLink {
  /** The packet id is 0 at QoS 0. */
  send(addressed: Addressed, packetId: number, repeated: boolean): Unsendable | null;
  /** Sends a PUBREL. */
  release(packetId: number): void;
  /** Closes the connection, as another has its client id now. */
  takenOver(): void;
  /** Closes the connection, as something has failed in the broker. */
  fail(error: unknown): void;
}
