import { sql } from "kysely";
import { jobView } from "../jobs/read-jobs.ts";
import { asFailure } from "../overflow/overflow-rules.ts";
import { overflowedFailures } from "../overflow/overflowed-failures.ts";
import { queueByName } from "../queues/find-queue.ts";
import type { Tx } from "../tx.ts";
import type { CauseDetail, CauseRecord, FailureRecord, FailureWithMessage } from "./failure-record.ts";
import type { FailureScope, FailureStore } from "./failure-store.ts";
import { failuresOfCause } from "./failures-of-cause.ts";

export async function causeDetail(tx: Tx, cause: CauseRecord): Promise<CauseDetail> {
  const job = cause.jobId === null ? null : await tx.jobs.find(cause.jobId);
  const entry =
    cause.test?.state === "waiting"
      ? await tx.db.selectFrom("entries").selectAll().where("id", "=", cause.test.entryId).executeTakeFirst()
      : undefined;
  return {
    ...cause,
    job: job && (await jobView(tx, job)),
    testing: entry ? { entry, queue: await tx.queues.get(entry.queueId) } : null,
  };
}

export async function listCauses(
  tx: Tx,
  workspaceId: number,
  query: Parameters<FailureStore["causes"]>[1],
): ReturnType<FailureStore["causes"]> {
  const { includeOverflow } = query;
  const size = includeOverflow ? sql<number>`("count" + "overflow")` : sql<number>`"count"`;
  let queues = tx.db.selectFrom("queues").where("workspaceId", "=", workspaceId);
  let causes = tx.db.selectFrom("causes").where("workspaceId", "=", workspaceId).where(size, ">", 0);
  if (query.queue !== null) {
    queues = queues.where("name", "=", query.queue);
    causes = causes.where("queueId", "=", queues.select("id"));
  }
  const sums = await queues
    .select(({ fn }) => [
      fn.sum<number | null>("failed").as("failed"),
      fn.sum<number | null>("failedInOverflow").as("inOverflow"),
      fn.sum<number | null>("causes").as("causes"),
    ])
    .executeTakeFirstOrThrow();
  const inOverflow = includeOverflow ? (sums.inOverflow ?? 0) : 0;
  // The queues' counters leave out a cause that lies wholly in Overflow.
  const counted =
    inOverflow === 0
      ? sums
      : await causes.select(({ fn }) => fn.countAll<number>().as("causes")).executeTakeFirstOrThrow();
  if (query.after) {
    const [count = 0, id = 0] = query.after;
    causes = causes.where(size, "<=", count).where((eb) => eb(size, "<", count).or("id", ">", id));
  }
  const found = await causes.selectAll().orderBy(size, "desc").orderBy("id").limit(query.limit).execute();
  const rows: CauseDetail[] = [];
  for (const cause of await tx.causes.adoptAll(found)) rows.push(await causeDetail(tx, cause));
  return { total: (sums.failed ?? 0) + inOverflow, causes: counted.causes ?? 0, rows };
}

export async function failuresIn(tx: Tx, scope: FailureScope): Promise<FailureRecord[]> {
  const { workspaceId, causeId, after, limit } = scope;
  if (causeId !== null) {
    const queue = (await tx.causes.find(causeId))?.queue;
    if (queue?.workspace.id !== workspaceId || (scope.queue !== null && scope.queue !== queue.name))
      return [];
    return failuresOfCause(tx, causeId, after, limit, scope);
  }
  const queue = scope.queue === null ? undefined : await queueByName(tx, workspaceId, scope.queue);
  if (queue === null) return [];
  const [owner, ownerId] = queue ? (["queueId", queue.id] as const) : (["workspaceId", workspaceId] as const);
  const before = after?.[0] ?? Number.MAX_SAFE_INTEGER;
  const newest = await tx.db
    .selectFrom("failures")
    .selectAll()
    .where(owner, "=", ownerId)
    .where("mark", "<", before)
    .orderBy("mark", "desc")
    .limit(limit)
    .execute();
  if (!scope.includeOverflow) return newest;
  const more = await overflowedFailures(tx)
    .selectAll()
    .where(owner, "=", ownerId)
    .where("failureMark", "<", before)
    .orderBy("failureMark", "desc")
    .limit(limit)
    .execute();
  return [...newest, ...more.map(asFailure)].sort((one, other) => other.mark - one.mark).slice(0, limit);
}

export async function failuresById(
  tx: Tx,
  workspaceId: number,
  ids: readonly number[],
): Promise<FailureRecord[]> {
  const rows = await tx.db.selectFrom("failures").selectAll().where("id", "in", tx.sql.oneOf(ids)).execute();
  const more = await overflowedFailures(tx).selectAll().where("id", "in", tx.sql.oneOf(ids)).execute();
  return [...more.map(asFailure), ...rows].filter((row) => row.workspaceId === workspaceId);
}

export async function withMessages<Message>(
  tx: Tx,
  failures: readonly FailureRecord[],
  read: (tx: Tx, failures: readonly FailureRecord[]) => Promise<(failure: FailureRecord) => Message>,
): Promise<FailureWithMessage<Message>[]> {
  const messageOf = await read(tx, failures);
  const rows: FailureWithMessage<Message>[] = [];
  for (const failure of failures) {
    rows.push({ failure, queue: await tx.queues.get(failure.queueId), message: messageOf(failure) });
  }
  return rows;
}
