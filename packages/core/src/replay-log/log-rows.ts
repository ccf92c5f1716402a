import { type LoggedMessage, publicMessageId } from "@respool/contracts";
import type { LogRow } from "@respool/store";
import { previewOf } from "../spool/message-view.ts";
import { readHeads } from "../spool/stored-messages.ts";
import { isoTime } from "../time.ts";
import type { Tx } from "../tx.ts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";

/** What a replay needs of a logged message, so that it reads no body. */
export type Logged = LogRow;

/** A position in the log, with all that was ever logged before it. Two of them count what lies between. */
export interface LogPosition {
  /** The messages beyond it have ids above this. */
  afterId: number;
  messagesBefore: number;
  bytesBefore: number;
}

const LOGGED_COLUMNS = [
  "id",
  "topic",
  "sentToQueueId",
  "size",
  "publishedAt",
  "loggedAt",
  "ttlMs",
  "keyHash",
] as const;

export async function addToLog(tx: Tx, workspace: WorkspaceRecord, logged: readonly Logged[]): Promise<void> {
  const { counts } = workspace;
  // An empty log has no order to keep, and so gets over a clock that once ran ahead.
  if (counts.logMessages === 0) workspace.lastLoggedAt = 0;
  const rows = logged.map(({ id, topic, sentToQueueId, size, publishedAt, loggedAt, ttlMs, keyHash }) => {
    workspace.lastLoggedAt = Math.max(workspace.lastLoggedAt, loggedAt);
    counts.logged += 1;
    counts.loggedBytes += size;
    counts.logMessages += 1;
    counts.logBytes += size;
    return {
      id,
      workspaceId: workspace.id,
      topic,
      sentToQueueId,
      size,
      publishedAt,
      loggedAt: workspace.lastLoggedAt,
      ttlMs,
      keyHash,
      messagesBefore: counts.logged - 1,
      bytesBefore: counts.loggedBytes - size,
    };
  });
  await tx.sql.insertMany("log", rows);
}

export function readLog(
  tx: Tx,
  workspaceId: number,
  {
    afterId = 0,
    throughId = Number.MAX_SAFE_INTEGER,
    limit,
  }: { afterId?: number; throughId?: number; limit: number },
): Promise<Logged[]> {
  return tx.db
    .selectFrom("log")
    .select(LOGGED_COLUMNS)
    .where("workspaceId", "=", workspaceId)
    .where("id", ">", afterId)
    .where("id", "<=", throughId)
    .orderBy("id")
    .limit(limit)
    .execute();
}

/** Gives a look-up for each copy's row in the log, if it has one. */
export async function loggedOf(
  tx: Tx,
  copies: readonly { messageId: number }[],
): Promise<(copy: { messageId: number }) => Logged | null> {
  const ids = tx.sql.oneOf(copies.map((copy) => copy.messageId));
  const rows = await tx.db.selectFrom("log").select(LOGGED_COLUMNS).where("id", "in", ids).execute();
  const byId = new Map(rows.map((row) => [row.id, row]));
  return ({ messageId }) => byId.get(messageId) ?? null;
}

/** The position before the first message with an id above one, or logged at a time or later; else the end. */
export async function positionIn(
  tx: Tx,
  workspace: WorkspaceRecord,
  where: { afterId: number } | { time: number },
): Promise<LogPosition> {
  const log = tx.db
    .selectFrom("log")
    .select(["id", "messagesBefore", "bytesBefore"])
    .where("workspaceId", "=", workspace.id)
    .limit(1);
  const next = await ("time" in where
    ? log.where("loggedAt", ">=", Math.min(where.time, Number.MAX_SAFE_INTEGER)).orderBy("loggedAt")
    : log.where("id", ">", where.afterId)
  )
    .orderBy("id")
    .executeTakeFirst();
  if (next)
    return { afterId: next.id - 1, messagesBefore: next.messagesBefore, bytesBefore: next.bytesBefore };
  const last = await log.orderBy("id", "desc").executeTakeFirst();
  return {
    afterId: last?.id ?? 0,
    messagesBefore: workspace.counts.logged,
    bytesBefore: workspace.counts.loggedBytes,
  };
}

/** The messages logged at `time` or later are those with a greater id than this. Infinity is the log's end. */
export async function idBefore(tx: Tx, workspace: WorkspaceRecord, time: number): Promise<number> {
  return (await positionIn(tx, workspace, { time })).afterId;
}

/** Reads the messages of these rows, and gives the view of each. */
export async function loggedViews(
  tx: Tx,
  rows: readonly Logged[],
): Promise<(logged: Logged) => LoggedMessage> {
  const messageOf = await readHeads(
    tx,
    rows.map(({ id }) => ({ messageId: id })),
  );
  return (logged) => {
    const message = messageOf({ messageId: logged.id });
    return {
      id: publicMessageId(message),
      topic: logged.topic,
      loggedAt: isoTime(logged.loggedAt),
      size: message.size,
      preview: previewOf(message),
    };
  };
}
