import type { Progress } from "@respool/store";
import type { QueueRecord } from "../queues/queue-record.ts";
import type { Message } from "../spool/message.ts";
import type { StuckConsumer } from "./delivery-state.ts";
import type { Entry } from "./entry.ts";
import type { SuspectRoom } from "./next-suspects.ts";
import type { Outcome } from "./outcome.ts";
import type { OutputAnswer } from "./output.ts";
import type { Loss } from "./suspicion.ts";

export interface Claim {
  queueId: number;
  max: number;
  /** One message is given even if it is larger. */
  maxBytes: number;
  /** A process, for the queue's output; or a consumer. The one that the queue does not have gets nothing.
   * A consumer with a `holder` is on a socket of that process, and its lease does not lapse.
   */
  by: { holder: string; consumer?: undefined } | { consumer: string; holder?: string };
  /** After a claim that may have committed unheard: all that the holder knows it has of the queue. The rest goes back. */
  knownIds?: readonly number[];
  /** For consumers on sockets. */
  suspectRoom?: SuspectRoom;
  now: number;
}

export interface Delivery {
  entry: Entry;
  message: Message;
}

export interface Claimed {
  deliveries: Delivery[];
  /** When a claim may get something although nothing else has changed. */
  tryAgainAt: number | null;
  /** A suspect is next, and no socket had room for it. */
  suspectWaits?: boolean;
  /** As the claim found it. */
  queue: QueueRecord;
}

export interface Receipt {
  entryId: number;
  lease: number;
}

export interface Answered {
  answer: OutputAnswer;
  /** With a bad answer: how many messages this node delivered in the second before. */
  recentPerSecond?: number;
}

export type Settlement = Receipt & ({ outcome: Outcome } | Answered | { loss: Loss });

export interface DeliveryStore {
  /** Checks the pause, the queue's order, each deadline and the output's health itself. */
  claim(claim: Claim): Promise<Claimed>;
  /** Says for each whether it counted: false for a stale receipt. */
  settle(queueId: number, settlements: readonly Settlement[], now: number): Promise<boolean[]>;
  /** Lets an exclusive queue serve the next consumer at once. */
  endTurn(queueId: number, consumer: string): Promise<void>;
  /** Replaces what that node has said of the queue's stuck consumers. */
  noteStuck(queueId: number, holder: string, stuck: StuckConsumer[]): Promise<void>;
  /** Ends the attempts whose lease has run out. One that ran out before `startedAt` had no server to settle with. */
  lapse(now: number, startedAt: number): Promise<Progress>;
}
