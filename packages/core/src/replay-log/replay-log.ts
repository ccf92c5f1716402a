import { isDeepStrictEqual } from "node:util";
import {
  applyMergePatch,
  type Job,
  type LoggedMessage,
  type LoggedMessagesQuery,
  type LogHistogram,
  type Page,
  Refusal,
  type ReplayLog,
  type ReplayLogInput,
  type ReplayLogSettings,
  replayLogInput,
  type TrimPreview,
  type TrimRequest,
} from "@respool/contracts";
import { type AuditStamp, recordAction } from "../audit/record-action.ts";
import { packNumbers, readCursor, toPage, unpackNumbers } from "../ids.ts";
import { jobView } from "../jobs/read-jobs.ts";
import { type At, command, type PutOptions, query } from "../operation.ts";
import { parseInput } from "../parse-input.ts";
import { replaceSubscriptions, subscriptionsOfOne } from "../queues/subscriptions.ts";
import { accepted, invalid, orRefusal } from "../refusal.ts";
import { DAY_MS, isoTime } from "../time.ts";
import type { Tx } from "../tx.ts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";
import { sumOfQueues } from "../workspaces/workspaces.ts";
import { restoreHidden } from "./hidden-entries.ts";
import { failLogReplay, hasYetToRead, lastReadId, runningLogReplays } from "./log-replay-job.ts";
import { idBefore, loggedViews, positionIn, readLog } from "./log-rows.ts";
import { keepAllWithinQuota, keepWithinQuota, measureTrim, startTrim } from "./trim.ts";

const MOST_BUCKETS = 48;
const ROUND_STEPS_MS = [1, 2, 5, 10, 30, 60, 120, 300, 600, 1_800, 3_600, 7_200, 21_600, 43_200].map(
  (s) => s * 1_000,
);

interface LogDefinition {
  settings: ReplayLogSettings;
  subscriptions: string[];
}

type WithLog = WorkspaceRecord & { replayLog: ReplayLogSettings };

function hasLog(workspace: WorkspaceRecord): workspace is WithLog {
  return workspace.replayLog !== null;
}

async function findLog(tx: Tx, workspaceId: number): Promise<WithLog | Refusal> {
  const workspace = await tx.workspaces.get(workspaceId);
  return hasLog(workspace)
    ? workspace
    : new Refusal("not-found", "This workspace has no replay log. Create one first.");
}

function definitionFrom({
  subscriptions,
  stats: _stats,
  totals: _totals,
  ...settings
}: ReplayLogInput): LogDefinition {
  return { settings, subscriptions: [...new Set(subscriptions)] };
}

async function define(
  tx: Tx,
  workspace: WorkspaceRecord,
  next: LogDefinition | null,
  now: number,
): Promise<void> {
  workspace.replayLog = next?.settings ?? null;
  workspace.settingsVersion += 1;
  await replaceSubscriptions(tx, workspace.id, next?.subscriptions ?? []);
  if (next?.settings.outgoing) return;
  const reason = next ? "The replay log's outgoing was turned off." : "The replay log was deleted.";
  for (const { queue } of await runningLogReplays(tx, workspace)) await failLogReplay(tx, queue, reason, now);
}

async function save(
  tx: Tx,
  workspace: WorkspaceRecord,
  input: ReplayLogInput,
  stamp: AuditStamp,
): Promise<{ created: boolean }> {
  const { id, replayLog } = workspace;
  const current = replayLog && { settings: replayLog, subscriptions: await subscriptionsOfOne(tx, id) };
  const next = definitionFrom(input);
  if (isDeepStrictEqual(current, next)) return { created: false };
  await define(tx, workspace, next, stamp.now);
  await keepWithinQuota(tx, workspace, stamp.now);
  await recordAction(tx, workspace.id, stamp, {
    action: current ? "replay-log.change" : "replay-log.create",
    target: "Replay log",
    count: null,
  });
  return { created: current === null };
}

async function get(tx: Tx, { workspaceId }: At): Promise<ReplayLog> {
  const { replayLog, counts, lastLoggedAt } = accepted(await findLog(tx, workspaceId));
  const { logMessages: messages, logBytes: bytes, logged, filteredOut, trimmed } = counts;
  const [oldest] = await readLog(tx, workspaceId, { limit: 1 });
  return {
    ...replayLog,
    subscriptions: await subscriptionsOfOne(tx, workspaceId),
    stats: {
      messages,
      bytes,
      oldestAt: isoTime(oldest?.loggedAt ?? null),
      newestAt: isoTime(oldest ? lastLoggedAt : null),
    },
    totals: { logged, filteredOut, trimmed, replayed: (await sumOfQueues(tx, workspaceId)).fromLog },
  };
}

async function messages(
  tx: Tx,
  { workspaceId }: At,
  { from, cursor, limit }: LoggedMessagesQuery,
): Promise<Page<LoggedMessage>> {
  const workspace = accepted(await findLog(tx, workspaceId));
  const afterId =
    readCursor(cursor, 1)?.[0] ?? (from === undefined ? 0 : await idBefore(tx, workspace, Date.parse(from)));
  const rows = await readLog(tx, workspaceId, { afterId, limit: limit + 1 });
  return toPage(rows, limit, ({ id }) => [id], await loggedViews(tx, rows));
}

function histogramStepMs(spanMs: number): number {
  const leastMs = spanMs / (MOST_BUCKETS - 1);
  return ROUND_STEPS_MS.find((stepMs) => stepMs >= leastMs) ?? Math.ceil(leastMs / DAY_MS) * DAY_MS;
}

async function histogram(tx: Tx, { workspaceId }: At): Promise<LogHistogram> {
  const workspace = accepted(await findLog(tx, workspaceId));
  const [oldest] = await readLog(tx, workspaceId, { limit: 1 });
  if (!oldest) return { stepMs: 0, buckets: [] };
  const stepMs = histogramStepMs(workspace.lastLoggedAt - oldest.loggedAt);
  const buckets: LogHistogram["buckets"] = [];
  let from = Math.floor(oldest.loggedAt / stepMs) * stepMs;
  let start = await positionIn(tx, workspace, { time: from });
  for (; from <= workspace.lastLoggedAt; from += stepMs) {
    const end = await positionIn(tx, workspace, { time: from + stepMs });
    buckets.push({
      from: isoTime(from),
      messages: end.messagesBefore - start.messagesBefore,
      bytes: end.bytesBefore - start.bytesBefore,
    });
    start = end;
  }
  return { stepMs, buckets };
}

async function lastToTrim(
  tx: Tx,
  workspace: WorkspaceRecord,
  { before, through }: TrimRequest,
): Promise<number | Refusal> {
  const [seenIn, seenId = 0] =
    through === undefined ? [workspace.id, Infinity] : (unpackNumbers(through, 2) ?? []);
  if (seenIn !== workspace.id)
    return invalid("through", "is not a mark that a preview of this log has shown");
  return Math.min(
    seenId,
    await idBefore(tx, workspace, before === undefined ? Infinity : Date.parse(before)),
  );
}

/** What a trim would remove, and whose replays it would overtake. */
async function previewTrim(tx: Tx, { workspaceId }: At, request: TrimRequest): Promise<TrimPreview> {
  const workspace = accepted(await findLog(tx, workspaceId));
  const throughId = accepted(await lastToTrim(tx, workspace, request));
  const breaks: string[] = [];
  for (const { job, queue } of await runningLogReplays(tx, workspace)) {
    const [next] = await readLog(tx, workspaceId, { afterId: lastReadId(job), throughId, limit: 1 });
    if (next && hasYetToRead(job, next.id)) breaks.push(queue.name);
  }
  return {
    ...(await measureTrim(tx, workspace, throughId)),
    breaks,
    through: packNumbers([workspaceId, throughId]),
  };
}

/** A workspace's replay log: its settings, its messages, and trimming it. */
export const replayLog = {
  get: query(get),
  messages: query(messages),
  histogram: query(histogram),
  previewTrim: query(previewTrim),

  put: command(
    async (
      tx,
      { workspaceId, now }: At,
      input: ReplayLogInput,
      actor: string,
      { onlyIfNew }: PutOptions = {},
    ) => {
      const workspace = await tx.workspaces.get(workspaceId);
      if (workspace.replayLog && onlyIfNew)
        return new Refusal("already-exists", "This workspace has a replay log already.");
      return save(tx, workspace, input, { actor, now });
    },
  ),

  patch: command(async (tx, { workspaceId, now }: At, patch: unknown, actor: string) => {
    const workspace = await findLog(tx, workspaceId);
    if (workspace instanceof Refusal) return workspace;
    const current = { ...workspace.replayLog, subscriptions: await subscriptionsOfOne(tx, workspaceId) };
    const input = orRefusal(() => parseInput(replayLogInput, applyMergePatch(current, patch)));
    return input instanceof Refusal ? input : save(tx, workspace, input, { actor, now });
  }),

  /** Fails running replays, and starts a job that removes the messages. */
  delete: command(async (tx, { workspaceId, now }: At, actor: string): Promise<Refusal | undefined> => {
    const workspace = await findLog(tx, workspaceId);
    if (workspace instanceof Refusal) return workspace;
    await define(tx, workspace, null, now);
    await startTrim(
      tx,
      workspace,
      { through: await tx.newId(), action: "replay-log.delete" },
      { actor, now },
    );
    return undefined;
  }),

  trim: command(
    async (tx, { workspaceId, now }: At, request: TrimRequest, actor: string): Promise<Job | Refusal> => {
      const workspace = await findLog(tx, workspaceId);
      if (workspace instanceof Refusal) return workspace;
      const through = await lastToTrim(tx, workspace, request);
      if (through instanceof Refusal) return through;
      return jobView(
        tx,
        await startTrim(tx, workspace, { through, action: "replay-log.trim" }, { actor, now }),
      );
    },
  ),
};

export const replayLogSweeps = {
  keepWithinQuota: command(keepAllWithinQuota),
  restoreHidden: command(restoreHidden),
};
