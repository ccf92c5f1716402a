import { ENTRY_STATE } from "@respool/store";
import { type Failing, failEntries } from "../failures/fail-entries.ts";
import { lastError } from "../failures/timeline.ts";
import { groupBy } from "../group-by.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { leftInPlace } from "../sources/left-in-place.ts";
import type { Tx } from "../tx.ts";
import type { Entry } from "./entry.ts";
import { entriesWithIds } from "./first-entries.ts";
import type { Attribution } from "./output-doubts.ts";
import { changeEntries } from "./queue-entries.ts";
import { notedOvertaken } from "./send-notes.ts";

/** Gives back the attempts that an outage has spent, or fails the messages whose last attempt was their own fault. */
export async function attributeAttempts(
  tx: Tx,
  queue: QueueRecord,
  attribution: Attribution,
  now: number,
): Promise<void> {
  const { config } = queue;
  const doubtsOf = groupBy(attribution.doubts, ({ id }) => id);
  const changes: { before: Entry; after: Entry }[] = [];
  const failing: Failing[] = [];
  for (const before of (await entriesWithIds(tx, [...doubtsOf.keys()])).values()) {
    if (before.queueId !== queue.id) continue;
    if (attribution.fault === "outage") {
      const attempts = Math.max(before.attempts - (doubtsOf.get(before.id)?.length ?? 0), 0);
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
  await failEntries(tx, queue, isToSource ? await leftInPlace(tx, failing) : failing, { now });
}
