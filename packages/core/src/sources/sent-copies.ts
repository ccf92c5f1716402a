import {
  publicMessageId,
  Refusal,
  type SendAgainRequest,
  type SendAllAgainRequest,
  type SentCopy,
  type SentDiscardRequest,
  type SentPage,
  type SentQuery,
  type SentResult,
  type SentScopeRequest,
} from "@respool/contracts";
import { type AuditStamp, recordAction } from "../audit/record-action.ts";
import type { Entry } from "../delivery/entry.ts";
import { validateCount } from "../failures/replay-rules.ts";
import { groupBy } from "../group-by.ts";
import { packNumbers, publicId, readCursor, storedId, toPage, unpackNumbers } from "../ids.ts";
import { type At, command, type Operation, query } from "../operation.ts";
import { invalid, notFound, orRefusal } from "../refusal.ts";
import { previewOf } from "../spool/message-view.ts";
import { readHeads, readMessages, releaseMessages } from "../spool/stored-messages.ts";
import { isoTime } from "../time.ts";
import type { Tx } from "../tx.ts";
import { sendAgain, startSendingAgain } from "./send-again.ts";
import type { SentScope } from "./sent-record.ts";
import { copiesIn, nextStep, totalsOf, withCopies } from "./sent-rows.ts";

function filtered(workspaceId: number, { source, queue, cause, job }: SentScopeRequest): SentScope {
  return {
    workspaceId,
    source,
    queue,
    causeId: cause === undefined ? undefined : storedId("cause", cause),
    jobId: job === undefined ? undefined : storedId("job", job),
  };
}

function scopeOf(workspaceId: number, request: SentScopeRequest): SentScope {
  const { ids, through, cursor } = request;
  // Without a mark it would take copies that nobody has seen.
  if (!ids && through === undefined) throw invalid("through", "is required without ids");
  const mark = through === undefined ? undefined : unpackNumbers(through, 1)?.[0];
  if (through !== undefined && mark === undefined)
    throw invalid("through", "is not a mark that the list of sent copies has shown");
  return {
    ...filtered(workspaceId, request),
    ids: ids && [...new Set(ids)].map((id) => storedId("failure", id)),
    from: readCursor(cursor, 1)?.[0],
    through: mark,
  };
}

function scopeCommand<Request extends SentScopeRequest, Result>(
  run: (tx: Tx, scope: SentScope, request: Request, stamp: AuditStamp) => Promise<Result>,
): Operation<[at: At, request: Request, actor: string], Exclude<Result | Refusal, Refusal>> {
  return command(
    async (tx, { workspaceId, now }: At, request: Request, actor: string): Promise<Result | Refusal> => {
      const scope = orRefusal(() => scopeOf(workspaceId, request));
      return scope instanceof Refusal ? scope : run(tx, scope, request, { actor, now });
    },
  );
}

/** Newest first. The totals are those of the whole filter. */
async function list(tx: Tx, { workspaceId }: At, { cursor, limit, ...filter }: SentQuery): Promise<SentPage> {
  const scope = filtered(workspaceId, filter);
  const before = readCursor(cursor, 1)?.[0];
  const older = copiesIn(tx, { ...scope, through: before === undefined ? undefined : before - 1 });
  const rows = withCopies(
    await older
      .selectAll()
      .orderBy("mark", "desc")
      .limit(limit + 1)
      .execute(),
  );
  const page = toPage(
    rows,
    limit,
    ({ mark }) => [mark],
    (row) => row,
  );
  const messageOf = await readHeads(tx, page.items);
  const items: SentCopy[] = [];
  for (const row of page.items) {
    const { id, source, origin, causeId, jobId, sentAt } = row;
    const message = messageOf(row);
    items.push({
      id: publicId("failure", id),
      messageId: publicMessageId(message),
      queue: (await tx.queues.get(row.queueId)).name,
      source,
      origin,
      causeId: causeId === null ? null : publicId("cause", causeId),
      jobId: jobId === null ? null : publicId("job", jobId),
      sentAt: isoTime(sentAt),
      keptUntil: row.watched ? null : isoTime(row.dueAt),
      size: message.size,
      preview: previewOf(message),
    });
  }
  const { total, bytes, lastMark } = await totalsOf(tx, scope);
  return { ...page, items, total, bytes, through: packNumbers([lastMark]) };
}

async function body(tx: Tx, { workspaceId }: At, id: string): Promise<Buffer> {
  const copies = copiesIn(tx, { workspaceId, ids: [storedId("failure", id)] });
  const [row] = withCopies(await copies.selectAll().execute());
  if (!row) throw notFound("sent copy", id, "It may have come back, or have been discarded.");
  return (await readMessages(tx, [row]))(row).body;
}

/** The rows stay, so that a message which comes back is still known, and its test or job still hears of it. */
async function discard(
  tx: Tx,
  scope: SentScope,
  request: SentDiscardRequest,
  stamp: AuditStamp,
): Promise<SentResult | Refusal> {
  const confirmCount = request.confirmCount ?? null;
  const { total, lastMark } = await totalsOf(tx, scope);
  const seen = { mark: lastMark, count: confirmCount ?? total };
  const refusal = validateCount(seen, total, confirmCount, (count) => `there are ${count} sent copies`);
  if (refusal) return refusal;
  const { rows, step } = await nextStep(tx, scope);
  for (const [queueId, own] of groupBy(rows, (row) => row.queueId)) {
    const queue = await tx.queues.get(queueId);
    await tx.sql.updateMany(
      "sent",
      ["messageId"],
      own.map(({ id }) => ({ id, messageId: null })),
    );
    await releaseMessages(tx, queue.workspace, own);
    const entries = own.map((row): Entry => JSON.parse(row.entry));
    tx.emitEach(queue, entries, { event: "removed", why: "discarded", by: stamp.actor }, stamp.now);
    await recordAction(tx, scope.workspaceId, stamp, {
      action: "sent.discard",
      target: queue.name,
      count: own.length,
    });
  }
  return { ...step, done: rows.length };
}

/** The copies that are kept of what was replayed to other brokers. */
export const sentCopies = {
  list: query(list),
  body: query(body),
  discard: scopeCommand(discard),
  sendAgain: scopeCommand((tx, scope, { deliverStale }: SendAgainRequest, stamp) =>
    sendAgain(tx, scope, deliverStale, stamp),
  ),
  sendAllAgain: scopeCommand(
    (tx, scope, { deliverStale, perSecond = null, stopAfterFailures }: SendAllAgainRequest, stamp) =>
      startSendingAgain(tx, scope, { deliverStale, perSecond, stopAfterFailures }, stamp),
  ),
};
