import { ENTRY_STATE } from "@respool/store";
import { failEntries } from "../failures/fail-entries.ts";
import type { Failing } from "../failures/failure-record.ts";
import { lastError } from "../failures/timeline.ts";
import { groupBy } from "../group-by.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { withFormerCause } from "../sources/former-cause.ts";
import type { Tx } from "../tx.ts";
import type { AttemptInDoubt, Sent } from "./delivery-state.ts";
import type { Entry } from "./entry.ts";
import type { OutputSettings } from "./output.ts";
import { isSentBefore, mayOvertake } from "./output-search.ts";
import { changeEntries, entriesWithIds } from "./queue-entries.ts";
import { notedOvertaken } from "./send-notes.ts";

// G11. The first bad answers of an outage look like any others, so the attempts that they spend stay in doubt. An outage
// gives them back, and the delivery of a message that was sent later makes them final.

/** They are stored with the queue, and `downAfter` has no upper limit. */
const MOST_DOUBTS = 200;

/** What an answer has shown about attempts that were in doubt. */
export interface Attribution {
  fault: "outage" | "own";
  doubts: AttemptInDoubt[];
}

export function withAttemptInDoubt(
  doubts: AttemptInDoubt[] = [],
  { id, position }: Entry,
  sentAt: number,
): AttemptInDoubt[] {
  return [...doubts, { id, position, sentAt }].slice(-MOST_DOUBTS);
}

/** Splits them into those that the delivery of `sent` makes final, and the others. */
export function resolvedBy(
  doubts: AttemptInDoubt[],
  sent: Sent,
): { final: AttemptInDoubt[]; open: AttemptInDoubt[] } {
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

/** Gives back the attempts that an outage has spent, or fails the messages whose last attempt was their own fault. */
export async function attributeAttempts(
  tx: Tx,
  queue: QueueRecord,
  attribution: Attribution,
  now: number,
): Promise<void> {
  const { config } = queue;
  const attemptsOf = groupBy(attribution.doubts, ({ id }) => id);
  const changes: { before: Entry; after: Entry }[] = [];
  const failing: Failing[] = [];
  for (const before of (await entriesWithIds(tx, [...attemptsOf.keys()])).values()) {
    if (before.queueId !== queue.id) continue;
    if (attribution.fault === "outage") {
      const attempts = Math.max(before.attempts - (attemptsOf.get(before.id)?.length ?? 0), 0);
      changes.push({ before, after: { ...before, attempts } });
    } else if (before.attempts >= config.maxAttempts && before.state !== ENTRY_STATE.inFlight) {
      failing.push({ entry: before, reason: "retries-exhausted", error: lastError(before.history) });
    } else if (config.partitions > 0) {
      // Partitions go at their own speeds, so a position does not show that one was overtaken.
      changes.push({ before, after: notedOvertaken(before, now) });
    }
  }
  await changeEntries(tx, queue, changes, ["attempts", "history"]);
  const isToSource = config.output?.type === "source";
  await failEntries(tx, queue, isToSource ? await withFormerCause(tx, failing) : failing, { now });
}
