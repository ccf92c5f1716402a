import { type LoggedMessage, type LogReplayRequest, Refusal } from "@respool/contracts";
import { STEP_ROWS } from "@respool/store";
import { firstEntries, WAITING } from "../delivery/queue-entries.ts";
import { storedMessageId } from "../ids.ts";
import { startJob } from "../jobs/job-life.ts";
import { cancelJob } from "../jobs/jobs.ts";
import { type At, command, query } from "../operation.ts";
import { findQueue, queueCommand } from "../queues/find-queue.ts";
import { isReplayingLog } from "../queues/queue-record.ts";
import { subscriptionsOfOne } from "../queues/subscriptions.ts";
import { accepted } from "../refusal.ts";
import type { Tx } from "../tx.ts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";
import { notReplayed, sizeOf } from "./hidden-entries.ts";
import { stepLogReplay } from "./log-replay-job.ts";
import { idBefore, type Logged, loggedViews, positionIn, readLog } from "./log-rows.ts";
import {
  canDisplace,
  cannotDisplace,
  type Displaced,
  isStaleFor,
  replaySelector,
  validateLogReplay,
} from "./log-rules.ts";

const ROWS_PER_READ = 5_000;

/** A request for a replay, resolved against the log. */
export interface LogReplayPlan {
  queueId: number;
  /** 0 is the log's beginning as it is when the replay starts. */
  afterId: number;
  /** The log's end, for a preview. */
  endId: number;
  deliverStale: boolean;
  startsAtOldest: boolean;
  /** Overflow could take every waiting message, so there is no need to look at each. */
  wholeQueueFits: boolean;
}

async function startAfterId(tx: Tx, workspace: WorkspaceRecord, request: LogReplayRequest): Promise<number> {
  if (request.from === "beginning") return 0;
  if (request.from === "time") return idBefore(tx, workspace, Date.parse(request.time));
  const id = storedMessageId(request.id);
  const [found] = await readLog(tx, workspace.id, { afterId: id - 1, limit: 1 });
  if (found && (await loggedViews(tx, [found]))(found).id === request.id) return id;
  throw new Refusal(
    "not-in-log",
    `The message ${JSON.stringify(request.id)} is not in the replay log. It may have been trimmed, or filtered out.`,
  );
}

async function plan(
  tx: Tx,
  { workspaceId }: At,
  queueName: string,
  request: LogReplayRequest,
): Promise<LogReplayPlan> {
  const queue = accepted(await findQueue(tx, workspaceId, queueName));
  accepted(validateLogReplay(queue));
  const { workspace, counts } = queue;
  const [oldest] = await readLog(tx, workspaceId, { limit: 1 });
  return {
    queueId: queue.id,
    afterId: await startAfterId(tx, workspace, request),
    endId: await idBefore(tx, workspace, Infinity),
    deliverStale: request.deliverStale,
    startsAtOldest: request.from === "time" && Date.parse(request.time) < (oldest?.loggedAt ?? -Infinity),
    wholeQueueFits: canDisplace(workspace, { count: counts.waiting, bytes: counts.bytes }),
  };
}

async function selectorOf(tx: Tx, { queueId, afterId }: LogReplayPlan): Promise<(logged: Logged) => boolean> {
  const selects = replaySelector(await tx.queues.get(queueId), await subscriptionsOfOne(tx, queueId));
  return (logged) => logged.id > afterId && selects(logged);
}

/** Counts in one page of the log. Pass on `next`, until that is null. */
async function countArrivals(
  tx: Tx,
  { workspaceId, now }: At,
  plan: LogReplayPlan,
  afterId: number,
): Promise<{ willArrive: number; stale: number; first: LoggedMessage | null; next: number | null }> {
  const queue = await tx.queues.get(plan.queueId);
  const rows = await readLog(tx, workspaceId, { afterId, throughId: plan.endId, limit: ROWS_PER_READ });
  const selected = rows.filter(await selectorOf(tx, plan));
  const fresh = selected.filter((logged) => !isStaleFor(queue, logged, now));
  const arriving = plan.deliverStale ? selected : fresh;
  const [first] = arriving;
  return {
    willArrive: arriving.length,
    stale: selected.length - fresh.length,
    first: first ? (await loggedViews(tx, [first]))(first) : null,
    next: rows[ROWS_PER_READ - 1]?.id ?? null,
  };
}

/** Counts in one page of the queue. Pass on `next`, until that is null. */
async function countDisplaced(
  tx: Tx,
  _at: At,
  plan: LogReplayPlan,
  after: number[] | null,
): Promise<Displaced & { next: number[] | null }> {
  const entries = await firstEntries(tx, plan.queueId, WAITING, STEP_ROWS, after);
  const displaced = await notReplayed(tx, entries, await selectorOf(tx, plan));
  const last = entries[STEP_ROWS - 1];
  return { ...sizeOf(displaced), next: last ? [last.position, last.id] : null };
}

async function start(
  tx: Tx,
  { now }: At,
  plan: LogReplayPlan,
  displaced: Displaced | null,
  actor: string,
): Promise<Refusal | undefined> {
  const queue = await tx.queues.get(plan.queueId);
  const refusal = validateLogReplay(queue);
  if (refusal) return refusal;
  const { workspace } = queue;
  if (displaced && !canDisplace(workspace, displaced)) return cannotDisplace(workspace, displaced.count);
  const from = await positionIn(tx, workspace, { afterId: plan.afterId });
  const job = await startJob(
    tx,
    { actor, now },
    {
      type: "log-replay",
      on: queue,
      total: workspace.counts.logged - from.messagesBefore,
      // Ids and marks are one sequence, so this is both the log's end and the last entry from before.
      plan: { through: await tx.newId(), afterId: from.afterId, deliverStale: plan.deliverStale },
      audit: { action: "queue.replay", target: queue.name },
    },
  );
  workspace.counts.logReplays += 1;
  queue.replayJobId = job.id;
  queue.logReplay = { jobId: job.id, state: "initializing", reason: null };
  // At once, or the very next publish to a full log would overtake it.
  await stepLogReplay(tx, job, now);
  return undefined;
}

/** Refills queues from the replay log. */
export const logReplays = {
  plan: query(plan),
  countArrivals: query(countArrivals),
  countDisplaced: query(countDisplaced),
  canDisplace: query(async (tx, { workspaceId }: At, displaced: Displaced) =>
    canDisplace(await tx.workspaces.get(workspaceId), displaced),
  ),
  start: command(start),
  cancel: queueCommand(async (tx, queue, now, actor: string) =>
    queue.logReplay && isReplayingLog(queue)
      ? cancelJob(tx, await tx.jobs.get(queue.logReplay.jobId), { actor, now })
      : new Refusal("no-replay", `The queue ${JSON.stringify(queue.name)} is not replaying from the log.`),
  ),
};
