import type { OverflowFilter } from "@respool/contracts";
import type { Tables } from "@respool/store";
import type { SelectQueryBuilder } from "kysely";
import { jobView, queueOrNone, runningJobs } from "../jobs/read-jobs.ts";
import { queueByName } from "../queues/find-queue.ts";
import type { Tx } from "../tx.ts";
import type { OverflowScope } from "./overflow-record.ts";
import type { OverflowCensus, OverflowGroup, OverflowRecord, OverflowWithMessage } from "./overflow-store.ts";

/** A queue that never existed matches nothing. */
const UNKNOWN_QUEUE = -1;

export async function scopeOf(
  tx: Tx,
  workspaceId: number,
  { queue, why }: OverflowFilter,
): Promise<OverflowScope> {
  const queueId =
    queue === undefined ? null : ((await queueByName(tx, workspaceId, queue))?.id ?? UNKNOWN_QUEUE);
  return { workspaceId, queueId, why: why ?? null };
}

/** Each of the four shapes has an index that ends in `mark`. Nothing is selected yet. */
export function overflowIn(
  tx: Tx,
  { workspaceId, queueId, why }: OverflowScope,
): SelectQueryBuilder<Tables, "overflow", object> {
  const all = tx.db.selectFrom("overflow");
  const placed =
    queueId === null ? all.where("workspaceId", "=", workspaceId) : all.where("queueId", "=", queueId);
  return why === null ? placed : placed.where("why", "=", why);
}

/** In the order in which they were set aside. */
export async function overflowBetween(
  tx: Tx,
  scope: OverflowScope,
  { after, through, limit }: { after: number; through: number; limit: number },
): Promise<OverflowRecord[]> {
  // With both bounds in the query, the planner takes the index that lacks `why`.
  const rows = await overflowIn(tx, scope)
    .selectAll()
    .where("mark", ">", after)
    .orderBy("mark")
    .limit(limit)
    .execute();
  return rows.filter(({ mark }) => mark <= through);
}

export async function overflowById(
  tx: Tx,
  workspaceId: number,
  ids: readonly number[],
): Promise<OverflowRecord[]> {
  const rows = await tx.db.selectFrom("overflow").selectAll().where("id", "in", tx.sql.oneOf(ids)).execute();
  return rows.filter((row) => row.workspaceId === workspaceId).sort((one, other) => one.mark - other.mark);
}

export async function asRows<Message>(
  tx: Tx,
  records: readonly OverflowRecord[],
  read: (tx: Tx, records: readonly OverflowRecord[]) => Promise<(record: OverflowRecord) => Message>,
): Promise<OverflowWithMessage<Message>[]> {
  const messageOf = await read(tx, records);
  const rows: OverflowWithMessage<Message>[] = [];
  for (const record of records)
    rows.push({ record, queue: await queueOrNone(tx, record.queueId), message: messageOf(record) });
  return rows;
}

export async function groupsIn(
  tx: Tx,
  { workspaceId, queueId, why }: OverflowScope,
): Promise<OverflowGroup[]> {
  // Whether a queue is deleted may have changed earlier in this commit.
  await tx.queues.flush();
  let groups = tx.db
    .selectFrom("overflowGroups")
    .leftJoin("queues", "queues.id", "overflowGroups.queueId")
    .select(["queues.id as queueId", "queues.name as queue", "queues.deleted", "why", "count"])
    .select(["overflowGroups.bytes", "overflowGroups.lastMark"])
    .where("overflowGroups.workspaceId", "=", workspaceId)
    .orderBy("overflowGroups.queueId")
    .orderBy("why");
  if (queueId !== null) groups = groups.where("overflowGroups.queueId", "=", queueId);
  if (why !== null) groups = groups.where("why", "=", why);
  return (await groups.execute()).map(({ deleted, ...group }) => ({ ...group, needsQueue: deleted !== 0 }));
}

export async function census(tx: Tx, workspaceId: number): Promise<OverflowCensus> {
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
  const jobs: OverflowCensus["jobs"] = [];
  for (const job of new Set([...(await tx.jobs.adoptAll(latest)), ...running.reverse()]))
    jobs.push({ job, view: await jobView(tx, job) });
  const bytes = (await tx.workspaces.get(workspaceId)).counts.overflowBytes;
  return { bytes, groups: await groupsIn(tx, { workspaceId, queueId: null, why: null }), jobs };
}
