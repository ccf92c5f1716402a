import type { Job } from "@respool/contracts";
import { Refusal } from "@respool/contracts";
import type { Engine } from "@respool/store";
import type { Act } from "../act.ts";
import { startJob } from "../jobs/job-life.ts";
import { jobView } from "../jobs/read-jobs.ts";
import type { Tx } from "../tx.ts";
import { alreadyImported, validateImportCount, validateImportSize } from "./import-rules.ts";
import type { ImportTotals } from "./import-store.ts";
import { validateDiskUse, validateUpload } from "./uploads.ts";

const QUEUES_NAMED = 5;

export async function checkImport(
  tx: Tx,
  engine: Engine,
  totals: ImportTotals,
): Promise<number | null | Refusal> {
  const { workspaceId, digest, bytes, countByQueueId } = totals;
  const imports = tx.db.selectFrom("imports").where("workspaceId", "=", workspaceId);
  const running = await imports.select("bytes").where("sweepAt", "is", null).execute();
  const promised = running.reduce((sum, other) => sum + other.bytes, bytes);
  let objection =
    validateImportSize(await tx.workspaces.get(workspaceId), promised) ?? validateDiskUse(engine, bytes);
  for (const [queueId, count] of countByQueueId) {
    const queue = await tx.queues.find(queueId);
    objection ??=
      queue && !queue.deleted
        ? validateImportCount(queue, count)
        : new Refusal("queue-gone", "One of the queues was deleted during the upload. Try again.");
  }
  if (objection) return objection;
  const last = await imports
    .select("at")
    .where("digest", "=", digest)
    .orderBy("id", "desc")
    .limit(1)
    .execute();
  return last[0]?.at ?? null;
}

export async function commitImport(
  tx: Tx,
  engine: Engine,
  { id, totals, again }: { id: number; totals: ImportTotals; again: boolean },
  act: Act,
): Promise<Job | Refusal> {
  const before = (await validateUpload(tx, id)) ?? (await checkImport(tx, engine, totals));
  if (before instanceof Refusal) return before;
  if (before !== null && !again) return alreadyImported(before);

  const names: string[] = [];
  let total = 0;
  for (const [queueId, count] of totals.countByQueueId) {
    names.push((await tx.queues.get(queueId)).name);
    total += count;
  }
  const job = await startJob(tx, act, {
    type: "import",
    on: await tx.workspaces.get(totals.workspaceId),
    total,
    plan: { through: 0 },
    audit: {
      action: "failures.import",
      target: names.length > QUEUES_NAMED ? `${names.length} queues` : names.join(", "),
    },
  });
  const { digest, bytes } = totals;
  await tx.update("imports", id, { jobId: job.id, at: act.now, digest, bytes, sweepAt: null });
  return jobView(tx, job);
}
