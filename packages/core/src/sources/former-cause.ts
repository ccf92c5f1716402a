import type { Failing } from "../failures/failure-record.ts";
import { jobOfEntry } from "../jobs/read-jobs.ts";
import { readHeads } from "../spool/stored-messages.ts";
import type { Tx } from "../tx.ts";

/** A dead letter that could not be sent has met no consumer, so it goes back under the cause that it had. */
export async function withFormerCause(tx: Tx, failing: readonly Failing[]): Promise<Failing[]> {
  if (failing.length === 0) return [];
  const messageOf = await readHeads(
    tx,
    failing.map(({ entry }) => entry),
  );
  const placed: Failing[] = [];
  for (const { entry, reason, error } of failing) {
    const job = await jobOfEntry(tx, entry);
    if (job && error) job.progress.notSent = error;
    const before = messageOf(entry).properties.deadLetter ?? { reason, error };
    placed.push({ entry, reason: before.reason, error: before.error, attemptError: error });
  }
  return placed;
}
