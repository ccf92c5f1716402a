import { sql } from "kysely";
import { groupBy } from "../group-by.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import type { Tx } from "../tx.ts";
import { type DueFailures, type FailingQueue, keptMs, WARNING_MS } from "./deletion.ts";

const PLACES = ["failures", "overflow"] as const;

const firstKeptIn = (table: (typeof PLACES)[number]) =>
  sql<number | null>`(select min(f."keptFrom") from ${sql.table(table)} f
    where f."queueId" = "queues"."id" and f."keptFrom" is not null)`;

/** In one statement, with two looks into an index for each queue. Deleted queues keep their failures, so they are among them. */
export async function failingQueues(tx: Tx, workspaceId: number | null): Promise<FailingQueue[]> {
  const all = tx.db
    .selectFrom("queues")
    .selectAll()
    .select([firstKeptIn("failures").as("firstKept"), firstKeptIn("overflow").as("firstKeptInOverflow")])
    .where((eb) => eb("failed", ">", 0).or("failedInOverflow", ">", 0))
    .orderBy("id");
  const rows = await (workspaceId === null ? all : all.where("workspaceId", "=", workspaceId)).execute();
  const found: FailingQueue[] = [];
  for (const { firstKept, firstKeptInOverflow, ...row } of rows) {
    const queue = await tx.queues.adopt(row);
    const keptFrom = Math.min(firstKept ?? Infinity, firstKeptInOverflow ?? Infinity);
    found.push({ queue, firstDeletionAt: keptFrom + keptMs(queue) });
  }
  return found;
}

/** Reads only the index entries of what is due. Queues that keep failures equally long share their statements. */
export async function dueFailures(
  tx: Tx,
  queues: readonly QueueRecord[],
  now: number,
): Promise<DueFailures[]> {
  const due: DueFailures[] = [];
  for (const [ms, alike] of groupBy(queues, keptMs)) {
    for (const table of PLACES) {
      const rows = await tx.db
        .selectFrom(table)
        .select(({ fn }) => [
          "queueId",
          "causeId",
          fn.min<number>("keptFrom").as("keptFrom"),
          fn.countAll<number>().as("withinWeek"),
          fn
            .countAll<number>()
            .filterWhere("keptFrom", "<=", now + WARNING_MS.day - ms)
            .as("withinDay"),
        ])
        .where("queueId", "in", tx.sql.oneOf(alike.map(({ id }) => id)))
        .where("keptFrom", "<=", now + WARNING_MS.week - ms)
        .groupBy(["queueId", "causeId"])
        .$narrowType<{ queueId: number }>()
        .execute();
      for (const { keptFrom, ...row } of rows) due.push({ ...row, firstDeletionAt: keptFrom + ms });
    }
  }
  return due;
}
