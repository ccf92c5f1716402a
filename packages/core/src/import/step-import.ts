import { takeInFailures } from "../failures/take-in.ts";
import { withEvent } from "../failures/timeline.ts";
import { groupBy } from "../group-by.ts";
import { advanceJob } from "../jobs/job-life.ts";
import type { JobOf, WaitMs } from "../jobs/job-record.ts";
import type { Tx } from "../tx.ts";
import { IMPORT_REMEMBERED_MS, importedClocks } from "./import-rules.ts";
import { importedBytes } from "./imported-bytes.ts";
import { deleteStaged, nextStagedIds, stagedMessage } from "./staged-rows.ts";

/** Room was checked at the commit, and is not again: an import must not stop half way. */
export async function stepImport(tx: Tx, job: JobOf<"import">, now: number): Promise<WaitMs> {
  const upload = await tx.db
    .selectFrom("imports")
    .selectAll()
    .where("jobId", "=", job.id)
    .executeTakeFirstOrThrow();
  const ids = await nextStagedIds(tx, upload.id);
  const rows = await tx.db
    .selectFrom("importRows")
    .selectAll()
    .where("id", "in", tx.sql.oneOf(ids))
    .orderBy("publishedAt")
    .orderBy("formerId")
    .orderBy("id")
    .execute();
  const history = withEvent("", { at: now, type: "imported", actor: job.actor });
  let moved = 0;
  for (const [queueId, ofQueue] of groupBy(rows, (row) => row.queueId)) {
    // The queue of an MQTT session leaves no row behind.
    const queue = await tx.queues.find(queueId);
    if (!queue) continue;
    const incoming = ofQueue
      .map(stagedMessage)
      .map((message) => ({ ...message, past: { ...importedClocks(message, queue, now), history } }));
    moved += (await takeInFailures(tx, queue, incoming, { now })).length;
    tx.touch(queue);
  }
  await deleteStaged(tx, ids);
  await advanceJob(tx, job, { moved, skipped: rows.length - moved, reachedEnd: rows.length === 0 }, now);
  const bytes = rows.reduce((sum, row) => sum + importedBytes(stagedMessage(row)), 0);
  await tx.update("imports", upload.id, {
    bytes: Math.max(upload.bytes - bytes, 0),
    sweepAt: job.state === "running" ? null : now + IMPORT_REMEMBERED_MS,
  });
  return 0;
}
