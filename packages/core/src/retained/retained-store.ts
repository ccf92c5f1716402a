import type { Progress } from "@respool/store";
import type { Message } from "../spool/message.ts";

export interface RetainedMessage {
  message: Omit<Message, "id" | "sentToQueueId">;
  expiresAt: number | null;
}

/** A message is retained by the append that publishes it. */
export interface RetainedStore {
  /** The topics that begin with `prefix` and come after `after`, in order, with the size of each message. */
  topics(
    workspaceId: number,
    range: { prefix: string; after: string; limit: number },
  ): Promise<{ topic: string; bytes: number }[]>;
  /** Leaves out those that have expired. */
  read(workspaceId: number, topics: readonly string[], now: number): Promise<RetainedMessage[]>;
  forgetExpired(now: number): Promise<Progress>;
}
