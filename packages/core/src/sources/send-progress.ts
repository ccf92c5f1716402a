import type { ToSource } from "@respool/contracts";
import type { Entry } from "../delivery/entry.ts";
import type { TestRecord } from "../failures/failure-record.ts";
import { jobOfEntry } from "../jobs/read-jobs.ts";
import type { Tx } from "../tx.ts";

export async function testOf(
  tx: Tx,
  { id, jobId, fromCauseId }: Pick<Entry, "id" | "jobId" | "fromCauseId">,
): Promise<TestRecord | null> {
  const cause = jobId === null && fromCauseId !== null ? await tx.causes.find(fromCauseId) : null;
  return cause?.test?.entryId === id ? cause.test : null;
}

export function nothingSent(): ToSource {
  return { sent: 0, watching: 0, unsent: 0, cameBackLate: 0 };
}

/** Adds to what the entry's job knows of its messages in other brokers. */
export async function countInJob(
  tx: Tx,
  { jobId }: Pick<Entry, "jobId">,
  more: Partial<ToSource>,
): Promise<void> {
  const job = await jobOfEntry(tx, { jobId });
  if (!job) return;
  const { progress } = job;
  progress.toSource ??= nothingSent();
  for (const [key, by] of Object.entries(more) as [keyof ToSource, number][])
    progress.toSource[key] = Math.max(progress.toSource[key] + by, 0);
}

/** What fails in a queue that sends to a source has not reached the other broker, and so has not failed again. */
export async function noteUnsent(tx: Tx, failing: readonly { entry: Entry }[]): Promise<void> {
  for (const { entry } of failing) {
    await countInJob(tx, entry, { unsent: 1 });
    const test = await testOf(tx, entry);
    if (test?.state === "waiting") test.unsent = true;
  }
}
