import {
  type Cause,
  type CausePage,
  type CausesQuery,
  type CauseTestRequest,
  type HandoverRequest,
  Refusal,
} from "@respool/contracts";
import { STEP_ROWS } from "@respool/store";
import { sql } from "kysely";
import { type AuditStamp, recordAction } from "../audit/record-action.ts";
import { messageIdOf, readCursor, toPage } from "../ids.ts";
import { type At, command, query } from "../operation.ts";
import { isStale, replayParked } from "../parked/parking-lot.ts";
import { replayTarget } from "../parked/selection.ts";
import { queueByName } from "../queues/find-queue.ts";
import { accepted } from "../refusal.ts";
import type { Tx } from "../tx.ts";
import { breakdown } from "./breakdown.ts";
import { startBringBack, startDiscard, startReplay } from "./cause-jobs.ts";
import { causeView } from "./cause-view.ts";
import { dueFailures } from "./deletion.ts";
import { FAILED_MESSAGES } from "./failed-messages.ts";
import { auditTarget, type CauseRecord, sizeOf } from "./failure-record.ts";
import { failedTotals, findCause, oldestFailures } from "./read-failures.ts";
import { unacknowledged, validateReplay } from "./replay-rules.ts";

async function viewOf(tx: Tx, cause: CauseRecord, now: number): Promise<Cause> {
  return causeView(tx, cause, await dueFailures(tx, [cause.queue], now));
}

/** A command on the cause that has the id. */
function onCause<Request, Result>(
  run: (tx: Tx, cause: CauseRecord, request: Request, stamp: AuditStamp) => Promise<Result | Refusal>,
) {
  return command(async (tx, { workspaceId, now }: At, id: string, request: Request, actor: string) => {
    const cause = await findCause(tx, workspaceId, id);
    return cause instanceof Refusal ? cause : run(tx, cause, request, { actor, now });
  });
}

/** Those that are not empty, largest first. */
async function list(tx: Tx, { workspaceId, now }: At, request: CausesQuery): Promise<CausePage> {
  const { queue = null, includeOverflow, limit } = request;
  const after = readCursor(request.cursor, 2);
  const size = includeOverflow ? sql<number>`("count" + "overflow")` : sql<number>`"count"`;
  let rows = tx.db.selectFrom("causes").where("workspaceId", "=", workspaceId).where(size, ">", 0);
  if (queue !== null) rows = rows.where("queueId", "=", (await queueByName(tx, workspaceId, queue))?.id ?? 0);
  const totals = await failedTotals(tx, { workspaceId, queue, includeOverflow });
  const counted =
    totals.inOverflow === 0
      ? totals
      : await rows.select(({ fn }) => fn.countAll<number>().as("causes")).executeTakeFirstOrThrow();
  if (after) {
    const [count = 0, id = 0] = after;
    rows = rows.where(size, "<=", count).where((eb) => eb(size, "<", count).or("id", ">", id));
  }
  const largest = rows
    .selectAll()
    .orderBy(size, "desc")
    .orderBy("id")
    .limit(limit + 1);
  const found = await tx.causes.adoptAll(await largest.execute());
  const page = toPage(
    found,
    limit,
    (cause) => [sizeOf(cause, request), cause.id],
    (cause) => cause,
  );
  const due = await dueFailures(tx, [...new Set(page.items.map((cause) => cause.queue))], now);
  const items: Cause[] = [];
  for (const cause of page.items) items.push(await causeView(tx, cause, due));
  return { total: totals.total, causes: counted.causes, ...page, items };
}

async function handOver(
  tx: Tx,
  cause: CauseRecord,
  { owner, note, revision }: HandoverRequest,
  stamp: AuditStamp,
): Promise<Cause | Refusal> {
  if (revision !== (cause.handover?.revision ?? 0)) {
    return new Refusal(
      "changed-meanwhile",
      `${cause.handover?.changedBy ?? "Someone"} changed the owner or note since you read it. Nothing was saved. Read it again first.`,
    );
  }
  cause.handover = { owner, note, revision: revision + 1, changedBy: stamp.actor, changedAt: stamp.now };
  await recordAction(tx, cause.queue.workspace.id, stamp, {
    action: "cause.hand-over",
    target: auditTarget(cause),
    count: null,
  });
  return viewOf(tx, cause, stamp.now);
}

/** Replays the oldest failure that may go, and follows it. */
async function test(
  tx: Tx,
  cause: CauseRecord,
  request: CauseTestRequest,
  stamp: AuditStamp,
): Promise<Cause | Refusal> {
  const { deliverStale, newKeys } = request;
  const target = (await replayTarget(tx, cause.queue.workspace.id, request)) ?? cause.queue;
  if (target instanceof Refusal) return target;
  const refusal = validateReplay(cause, target, deliverStale);
  if (refusal) return refusal;
  if (sizeOf(cause, request) === 0)
    return new Refusal(
      "cause-empty",
      "None of these failures is left: they were replayed or discarded meanwhile.",
    );

  const oldest = await oldestFailures(tx, ["causeId", cause.id], null, deliverStale ? 1 : STEP_ROWS, request);
  const failure = oldest.find((one) => deliverStale || !isStale(one, target, stamp.now));
  if (!failure) return unacknowledged();

  await replayParked(tx, FAILED_MESSAGES, [failure], target, {
    ...stamp,
    isTest: true,
    newKeys,
    probe: true,
  });
  cause.test = {
    entryId: failure.id,
    messageId: messageIdOf(failure),
    state: "waiting",
    error: null,
    grewBy: 0,
    startedAt: stamp.now,
    endedAt: null,
    ...(newKeys && { newKeys }),
  };
  await recordAction(tx, target.workspace.id, stamp, {
    action: "cause.test",
    target: auditTarget(cause),
    count: 1,
  });
  return viewOf(tx, cause, stamp.now);
}

export const causes = {
  list: query(list),
  get: query(async (tx, { workspaceId, now }: At, id: string) =>
    viewOf(tx, accepted(await findCause(tx, workspaceId, id)), now),
  ),
  breakdown,
  handOver: onCause(handOver),
  test: onCause(test),
  replay: onCause(startReplay),
  discard: onCause(startDiscard),
  bringBack: onCause(startBringBack),
};
