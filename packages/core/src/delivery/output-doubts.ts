import type { QueueRecord } from "../queues/queue-record.ts";
import type { Doubt, Sent } from "./delivery-state.ts";
import type { Entry } from "./entry.ts";
import type { OutputSettings } from "./output.ts";
import { isSentBefore, mayOvertake } from "./output-search.ts";

// G11. The first bad answers of an outage look like any others, so the attempts that they spend stay in doubt. An outage
// gives them back, and the delivery of a message that was sent later makes them final.

/** They are stored with the queue, and `downAfter` has no upper limit. */
const MOST_DOUBTS = 200;

/** What an answer has shown about attempts that were in doubt. */
export interface Attribution {
  fault: "outage" | "own";
  doubts: Doubt[];
}

export function withDoubt(doubts: Doubt[] = [], { id, position }: Entry, sentAt: number): Doubt[] {
  return [...doubts, { id, position, sentAt }].slice(-MOST_DOUBTS);
}

/** Splits them into those that the delivery of `sent` makes final, and the others. */
export function doubtsAfter(doubts: Doubt[], sent: Sent): { final: Doubt[]; open: Doubt[] } {
  return {
    final: doubts.filter((doubt) => isSentBefore(doubt, sent)),
    open: doubts.filter((doubt) => !isSentBefore(doubt, sent)),
  };
}

/** Its last attempt does not fail a message while the others have enough attempts to show an outage. */
export function mustStay(queue: QueueRecord, output: OutputSettings, entry: Entry): boolean {
  const { config, counts, health } = queue;
  if (!mayOvertake(queue) || (counts.waiting + counts.inFlight) * config.maxAttempts <= output.downAfter)
    return false;
  if (entry.attempts < config.maxAttempts) return entry.attempts === config.maxAttempts - 1;
  // Otherwise a message that crashes its destination each time would never fail.
  return health.doubts?.some(({ id }) => id === entry.id) ?? false;
}
