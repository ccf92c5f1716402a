import type { Job, OverflowFilter } from "@respool/contracts";
import { Refusal } from "@respool/contracts";
import type { Act } from "../act.ts";
import type { Through } from "../failures/failure-record.ts";
import type { ReplayOptions } from "../failures/failure-store.ts";
import { validateCount, validateReplayAllowed } from "../failures/replay-rules.ts";
import { publicId } from "../ids.ts";
import { startJob } from "../jobs/job-life.ts";
import { jobView, runningJobs } from "../jobs/read-jobs.ts";
import { invalid } from "../refusal.ts";
import type { Tx } from "../tx.ts";
import type { OverflowScope } from "./overflow-record.ts";
import { isResubmitting } from "./overflow-rules.ts";
import { sumOfGroups } from "./overflow-view.ts";
import { groupsIn, overflowIn, scopeOf } from "./read-overflow.ts";

interface Covered {
  scope: OverflowScope;
  through: number;
  /** How many of the messages that the operator saw are still there. */
  total: number;
  allNeedQueue: boolean;
}

async function covered(
  tx: Tx,
  workspaceId: number,
  filter: OverflowFilter,
  seen: Through | null,
): Promise<Covered | Refusal> {
  if (seen && seen.mark > (await tx.newId()))
    return invalid("through", "is not a mark that Overflow has shown");
  const scope = await scopeOf(tx, workspaceId, filter);
  const { mark, count, needQueue } = sumOfGroups(await groupsIn(tx, scope));
  const through = seen?.mark ?? mark;
  // Reads only those that came since.
  const { beyond } = await overflowIn(tx, scope)
    .select(({ fn }) => fn.countAll<number>().as("beyond"))
    .where("mark", ">", through)
    .executeTakeFirstOrThrow();
  return { scope, through, total: count - beyond, allNeedQueue: count > 0 && needQueue === count };
}

function auditTarget({ queue, why }: OverflowFilter): string {
  return `${queue ?? "Overflow"}${why ? `: ${why}` : ""}`;
}

async function validateNoOverlap(tx: Tx, scope: OverflowScope): Promise<Refusal | null> {
  const other = (await runningJobs(tx)).find((job) => isResubmitting(job, scope));
  if (!other) return null;
  return new Refusal(
    "replay-running",
    `The job ${publicId("job", other.id)} is resubmitting some of these already. Wait until it ends, or cancel it.`,
  );
}

export async function startResubmit(
  tx: Tx,
  workspaceId: number,
  filter: OverflowFilter,
  seen: Through | null,
  { deliverStale, toQueueId }: ReplayOptions,
  act: Act,
): Promise<Job | Refusal> {
  const workspace = await tx.workspaces.get(workspaceId);
  const found = await covered(tx, workspaceId, filter, seen);
  if (found instanceof Refusal) return found;
  const { scope, through, total } = found;
  const refusal = validateReplayAllowed(workspace) ?? (await validateNoOverlap(tx, scope));
  if (refusal) return refusal;
  if (found.allNeedQueue && toQueueId === null) {
    return new Refusal(
      "queue-gone",
      "These messages have no queue: theirs was deleted, or they were a direct subscriber's. Name one in toQueue.",
    );
  }
  const target = await tx.queues.find(toQueueId ?? scope.queueId ?? 0);
  const into = toQueueId === null ? "" : `, into ${target?.name}`;
  const job = await startJob(tx, act, {
    type: "resubmit",
    on: target ?? workspace,
    total,
    plan: { through, deliverStale, overflow: { ...scope, toQueueId } },
    audit: { action: "overflow.resubmit", target: auditTarget(filter) + into },
  });
  return jobView(tx, job);
}

export async function startDiscard(
  tx: Tx,
  workspaceId: number,
  filter: OverflowFilter,
  seen: Through,
  confirmCount: number | null,
  act: Act,
): Promise<Job | Refusal> {
  const found = await covered(tx, workspaceId, filter, seen);
  if (found instanceof Refusal) return found;
  const { scope, through, total } = found;
  const refusal = validateCount(seen, total, confirmCount, (count) => `${count} messages matched`);
  if (refusal) return refusal;
  const job = await startJob(tx, act, {
    type: "overflow-discard",
    on: (await tx.queues.find(scope.queueId ?? 0)) ?? (await tx.workspaces.get(workspaceId)),
    total,
    plan: { through, overflow: { ...scope, toQueueId: null } },
    audit: { action: "overflow.discard", target: auditTarget(filter) },
  });
  return jobView(tx, job);
}
