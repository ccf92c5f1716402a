import { crc32 } from "node:zlib";
import { MB, type OverflowFilter, type OverflowWhy, type Refusal } from "@respool/contracts";
import type { Tables } from "@respool/store";
import type { SelectQueryBuilder } from "kysely";
import { newEntry } from "../delivery/entry.ts";
import type { Through } from "../failures/failure-record.ts";
import { eventAdder } from "../failures/timeline.ts";
import { packNumbers, unpackNumbers } from "../ids.ts";
import { type ParkingLot, replayGate, requeuedCopy, wasRefused } from "../parked/parking-lot.ts";
import { queueByName } from "../queues/find-queue.ts";
import { isReplayingLog } from "../queues/queue-record.ts";
import { usage } from "../queues/queue-rules.ts";
import { invalid, notFound } from "../refusal.ts";
import type { Tx } from "../tx.ts";
import { historyWithOverflow, type OverflowRecord, type OverflowScope } from "./overflow-record.ts";
import { takeOverflow } from "./set-aside.ts";

export const OVERFLOW: ParkingLot<OverflowRecord> = {
  name: "overflow",
  idKind: "overflow",
  replayAction: "overflow.resubmit",
  probes: false,
  notFound: (id) => notFound("message in Overflow", id, "It may have been resubmitted or discarded."),
  take: takeOverflow,

  async byId(tx, workspaceId, ids) {
    const rows = await tx.db
      .selectFrom("overflow")
      .selectAll()
      .where("id", "in", tx.sql.oneOf(ids))
      .execute();
    return rows.filter((row) => row.workspaceId === workspaceId).sort((one, other) => one.mark - other.mark);
  },

  /** They enter within the queue's limits, and none overtakes one that has to wait. */
  gate(target, deliverStale, now) {
    const gate = replayGate(target, deliverStale, now);
    const taken = target ? usage(target) : { messages: 0, bytes: 0 };
    let isFull = false;
    return (row, from) => {
      const why = row.why === "damaged-body" ? "damaged" : gate(row, from);
      if (why || !target) return why;
      const { maxMessages, maxSpoolMb } = target.config;
      if (row.size > maxSpoolMb * MB) return "too-large";
      // A log replay displaces what waits, and may be about to bring this very message.
      if (isReplayingLog(target)) return "replay-running";
      taken.messages += 1;
      taken.bytes += row.size;
      isFull ||= taken.messages > (maxMessages ?? Infinity) || taken.bytes > maxSpoolMb * MB;
      return isFull ? "queue-full" : null;
    };
  },

  /** Each takes its place in publish order. */
  entries(rows, queue, mark, { now, actor }) {
    const withResubmit = eventAdder({ at: now, type: "resubmitted", actor, queue: queue.name });
    return rows.map((row) => {
      const history = withResubmit(historyWithOverflow(row));
      return newEntry(requeuedCopy(row, queue, { mark, now, history, newKey: wasRefused(row) }), queue);
    });
  },
};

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

/** The counters of one queue, or of the direct subscribers, for one reason. */
export interface OverflowGroup {
  queueId: number | null;
  queue: string | null;
  needsQueue: boolean;
  why: OverflowWhy;
  count: number;
  bytes: number;
  lastMark: number;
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

export function sumOfGroups(
  groups: readonly OverflowGroup[],
): Through & { bytes: number; needQueue: number } {
  const sum = { mark: 0, count: 0, bytes: 0, needQueue: 0 };
  for (const { lastMark, count, bytes, needsQueue } of groups) {
    sum.mark = Math.max(sum.mark, lastMark);
    sum.count += count;
    sum.bytes += bytes;
    if (needsQueue) sum.needQueue += count;
  }
  return sum;
}

/** Ties a mark to its filter, so that one seen with a narrow filter cannot discard under a wide one. */
function sealOf(workspaceId: number, { queue, why }: OverflowFilter): number {
  return crc32(JSON.stringify([workspaceId, queue, why]));
}

export function overflowThrough(
  workspaceId: number,
  filter: OverflowFilter,
  { mark, count }: Through,
): string {
  return packNumbers([sealOf(workspaceId, filter), mark, count]);
}

export function readOverflowThrough(
  workspaceId: number,
  filter: OverflowFilter,
  text: string,
): Through | Refusal {
  const [seal, mark = 0, count = 0] = unpackNumbers(text, 3) ?? [];
  if (seal === sealOf(workspaceId, filter)) return { mark, count };
  return invalid("through", "is not a mark that Overflow has shown for this queue and why");
}
