import type { Progress } from "@respool/store";
import type { QueueNeed } from "./session-queues.ts";
import type { Hold, MqttSessionRecord, SessionPackets, SessionSubscription } from "./session-record.ts";

export interface FoundSession extends MqttSessionRecord {
  workspace: string;
  /** The keys of the queues that it has. One that a person has deleted is not among them. */
  queueKeys: string[];
}

export interface Arrival extends Pick<MqttSessionRecord, "workspaceId" | "clientId" | "expiryMs" | "will"> {
  /** The node that has its connection. */
  holder: string;
}

/** A session as it was read. What is asked with this is not done if any node has taken it up since. */
export type Seen = Pick<MqttSessionRecord, "id" | "holder" | "leftAt">;

export interface SessionStore {
  find(workspaceId: number, clientId: string): Promise<FoundSession | null>;
  /**
   * Resumes the session, or starts one unless there is an `validateSessionCount`. Applies `withoutMessage` to each
   * sent packet whose entry has gone. Null if another node has it, or it is not `expected`.
   */
  arrive(arrival: Arrival, expected: Seen | null): Promise<MqttSessionRecord | null>;
  leave(
    hold: Hold,
    last: Pick<MqttSessionRecord, "expiryMs" | "will" | "packets">,
    now: number,
  ): Promise<void>;
  /**
   * MQTT 5, 4.8.2: no other member of a `$share/` group may get what this one may have at QoS 2. Those of the
   * entries that are a group's move to the session's own queue, or fail if the session ends with its connection.
   */
  withhold(hold: Hold, expiryMs: number | null, entryIds: readonly number[], now: number): Promise<void>;

  /** `current` is called inside the transaction, which commits no later than any that is asked for after it. */
  savePackets(hold: Hold, current: () => SessionPackets): Promise<void>;
  /**
   * Gives the session just the queues that it needs, and returns their names by key. A queue is created under
   * a name that no other has, and deleted when no session needs it.
   */
  subscribe(
    hold: Hold,
    subscriptions: readonly SessionSubscription[],
    needs: readonly QueueNeed[],
    now: number,
  ): Promise<Map<string, string>>;
  /** Some of those whose `sessionDueAt` has come. */
  due(now: number, limit: number): Promise<Pick<MqttSessionRecord, "workspaceId" | "clientId">[]>;
  /** Has one node alone publish its will. `forgetWill`, `end` or `abandon` ends the hold. False if it is too late. */
  holdForWill(seen: Seen, holder: string): Promise<boolean>;
  forgetWill(hold: Hold): Promise<void>;
  /** Has it leave as it was last saved, and withholds what is in doubt. */
  abandon(hold: Hold, now: number): Promise<void>;
  /** Deletes it, and the queues that only it needs. */
  end(seen: Seen, now: number): Promise<void>;
  /** Removes the rows of the sessions' queues that were deleted by then, and that nothing refers to. */
  forgetQueues(deletedBefore: number, now: number): Promise<Progress>;
}
