import {
  type Job,
  OVERFLOW_QUEUES_LISTED,
  type OverflowDetail,
  type OverflowFilter,
  type OverflowItem,
  type OverflowQuery,
  type OverflowSummary,
  type Page,
} from "@respool/contracts";
import { readCursor, toPage } from "../ids.ts";
import type { JobRecord } from "../jobs/job-record.ts";
import { jobView, queueOrNone, runningJobs } from "../jobs/read-jobs.ts";
import { type At, command, query } from "../operation.ts";
import { overflowDetailView, overflowView } from "../parked/parked-view.ts";
import { withMessages } from "../parked/parking-lot.ts";
import { discardSelection, findParked, readBody, replaySelection } from "../parked/selection.ts";
import { accepted } from "../refusal.ts";
import { readHeads } from "../spool/stored-messages.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import { keepSpilled, type Spilled } from "./keep-spilled.ts";
import { isResubmitting, startOverflowDiscard, startResubmit } from "./overflow-jobs.ts";
import {
  groupsIn,
  OVERFLOW,
  type OverflowGroup,
  overflowIn,
  overflowThrough,
  scopeOf,
  sumOfGroups,
} from "./overflow-lot.ts";

function totalsBy<Key>(
  groups: readonly OverflowGroup[],
  keyOf: (group: OverflowGroup) => Key,
): [Key, number][] {
  const totals = new Map<Key, number>();
  for (const group of groups) totals.set(keyOf(group), (totals.get(keyOf(group)) ?? 0) + group.count);
  return [...totals].sort(([, one], [, other]) => other - one);
}

/** The latest job on Overflow, and all that still run. */
async function recentJobs(tx: Tx, workspaceId: number): Promise<JobRecord[]> {
  const latest = await tx.db
    .selectFrom("jobs")
    .selectAll()
    .where("workspaceId", "=", workspaceId)
    .where("type", "in", ["resubmit", "overflow-discard"])
    .orderBy("id", "desc")
    .limit(1)
    .execute();
  const running = (await runningJobs(tx)).filter(
    (job) => "overflow" in job.plan && job.workspaceId === workspaceId,
  );
  return [...new Set([...(await tx.jobs.adoptAll(latest)), ...running.reverse()])];
}

async function summary(tx: Tx, { workspaceId }: At, filter: OverflowFilter): Promise<OverflowSummary> {
  const groups = await groupsIn(tx, { workspaceId, queueId: null, why: null });
  const ofWhy = groups.filter(({ why }) => filter.why === undefined || why === filter.why);
  const isOfQueue = ({ queue }: OverflowGroup): boolean =>
    filter.queue === undefined || queue === filter.queue;
  const { mark, ...sum } = sumOfGroups(ofWhy.filter(isOfQueue));
  const queueId = filter.queue === undefined ? null : (groups.find(isOfQueue)?.queueId ?? 0);
  const recent = await recentJobs(tx, workspaceId);
  const jobs: Job[] = [];
  for (const job of recent) jobs.push(await jobView(tx, job));
  return {
    ...sum,
    // The workspace counts a message once, however many groups have a copy of it.
    bytes: Math.min(sum.bytes, (await tx.workspaces.get(workspaceId)).counts.overflowBytes),
    resubmitting: recent.some((job) =>
      isResubmitting(job, { workspaceId, queueId, why: filter.why ?? null }),
    ),
    through: overflowThrough(workspaceId, filter, { mark, count: sum.count }),
    queues: totalsBy(ofWhy, ({ queue }) => queue)
      .flatMap(([queue, count]) => (queue === null ? [] : [{ queue, count }]))
      .slice(0, OVERFLOW_QUEUES_LISTED),
    whys: totalsBy(groups.filter(isOfQueue), ({ why }) => why).map(([why, count]) => ({ why, count })),
    jobs,
  };
}

export const overflow = {
  /** Newest first. */
  list: query(async (tx, { workspaceId, now }: At, request: OverflowQuery): Promise<Page<OverflowItem>> => {
    const rows = await overflowIn(tx, await scopeOf(tx, workspaceId, request))
      .selectAll()
      .where("mark", "<", readCursor(request.cursor, 1)?.[0] ?? Number.MAX_SAFE_INTEGER)
      .orderBy("mark", "desc")
      .limit(request.limit + 1)
      .execute();
    const found = await withMessages(tx, rows, readHeads);
    return toPage(
      found,
      request.limit,
      ({ row }) => [row.mark],
      (one) => overflowView(one, now),
    );
  }),

  get: query(async (tx, { workspaceId, now }: At, id: string): Promise<OverflowDetail> => {
    const row = accepted(await findParked(tx, OVERFLOW, workspaceId, id));
    const message = (await readHeads(tx, [row]))(row);
    return overflowDetailView({ row, queue: await queueOrNone(tx, row.queueId), message }, now);
  }),

  summary: query(summary),
  body: readBody(OVERFLOW),
  resubmit: replaySelection(OVERFLOW),
  discard: discardSelection(OVERFLOW),
  resubmitAll: command(startResubmit),
  discardAll: command(startOverflowDiscard),

  /** What there is no room for is dropped, and recorded. */
  keep: (database: CoreDatabase, at: At, spilled: readonly Spilled[]): Promise<void> =>
    database.write((tx) => keepSpilled(tx, database.engine, at, spilled)),
};
