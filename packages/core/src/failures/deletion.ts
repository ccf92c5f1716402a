import type { Attention, Deletion } from "@respool/contracts";
import { sql } from "kysely";
import { groupBy } from "../group-by.ts";
import type { At } from "../operation.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { DAY_MS, isoTime } from "../time.ts";
import type { Tx } from "../tx.ts";

/** How long before failures are deleted for their age there is a warning. */
export const WARNING_MS = { week: 7 * DAY_MS, day: DAY_MS } as const;

/** A queue that has failures, in Overflow or not. */
export interface FailingQueue {
  queue: QueueRecord;
  firstDeletionAt: number;
}

/** Those failures of one cause, or of no cause, that are deleted within a week. */
export interface DueFailures {
  queueId: number;
  causeId: number | null;
  firstDeletionAt: number;
  withinWeek: number;
  withinDay: number;
}

export function keptMs({ config }: QueueRecord): number {
  return Math.round(config.failureRetention.days * DAY_MS);
}

export function deletionView({ config }: QueueRecord, due: readonly DueFailures[]): Deletion | null {
  if (due.length === 0) return null;
  return {
    firstAt: isoTime(Math.min(...due.map(({ firstDeletionAt }) => firstDeletionAt))),
    withinWeek: due.reduce((sum, { withinWeek }) => sum + withinWeek, 0),
    withinDay: due.reduce((sum, { withinDay }) => sum + withinDay, 0),
    days: config.failureRetention.days,
  };
}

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

/** The queues whose failures are about to be deleted. Only the first `most` have theirs counted. */
export async function deletingFailures(
  tx: Tx,
  { workspaceId, now }: At,
  most: number,
): Promise<Attention["deletingFailures"]> {
  const queues = (await failingQueues(tx, workspaceId))
    .filter(({ firstDeletionAt }) => firstDeletionAt <= now + WARNING_MS.week)
    .sort((one, other) => one.firstDeletionAt - other.firstDeletionAt)
    .map(({ queue }) => queue);
  const named = queues.slice(0, most);
  const due = await dueFailures(tx, named, now);
  const items = named.flatMap((queue) => {
    const deletion = deletionView(
      queue,
      due.filter(({ queueId }) => queueId === queue.id),
    );
    return deletion ? { queue: queue.name, queueGone: queue.deleted, ...deletion } : [];
  });
  return { total: queues.length, items };
}
