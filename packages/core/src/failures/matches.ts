import { crc32 } from "node:zlib";
import {
  type Failure,
  type FailureFilter,
  type FailureSearch,
  type FailureSearchQuery,
  type MatchesDiscardRequest,
  type MatchesReplayRequest,
  Refusal,
} from "@respool/contracts";
import { packNumbers, unpackNumbers } from "../ids.ts";
import { startJob } from "../jobs/job-life.ts";
import { jobView } from "../jobs/read-jobs.ts";
import { type At, command } from "../operation.ts";
import { failureView } from "../parked/parked-view.ts";
import { isStale } from "../parked/parking-lot.ts";
import { replayTarget } from "../parked/selection.ts";
import { accepted, invalid } from "../refusal.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import { type SearchFilter, sizeOf, type Through } from "./failure-record.ts";
import { causeIn, cursorIn, type FailureScope, failedTotals, failuresIn } from "./read-failures.ts";
import { validateCount, validateReplayAllowed } from "./replay-rules.ts";
import { isMatch, scanFailures, searchFilter } from "./search.ts";

// Counts all the failures that match a search, and replays or discards them. The cursor holds all of a search's state.

const CURSOR_NUMBERS = 9;

/** How the audit trail names a search. */
function wordsOf({ cause, queue, q, value, from, before }: FailureFilter): string {
  const parts = [
    q && `containing ${JSON.stringify(q)}`,
    value !== undefined && `with the value ${JSON.stringify(value)}`,
    cause && `of cause ${cause}`,
    from && `from ${from}`,
    before && `before ${before}`,
  ];
  return `${queue ?? "Failed messages"}: ${parts.filter(Boolean).join(", ") || "all"}`;
}

/** With a checksum, so that one search's count is never taken by mistake for another's. */
function seal(workspaceId: number, filter: SearchFilter, numbers: readonly number[]): string {
  return packNumbers([...numbers, crc32(JSON.stringify([workspaceId, filter, numbers]))]);
}

function unseal(workspaceId: number, filter: SearchFilter, text: string, length: number): number[] | null {
  const numbers = unpackNumbers(text, length + 1)?.slice(0, length);
  return numbers && seal(workspaceId, filter, numbers) === text ? numbers : null;
}

async function newestMark(tx: Tx, scope: FailureScope): Promise<number> {
  const [newest] = await failuresIn(tx, { ...scope, causeId: null, queue: null }, null, 1);
  return newest?.mark ?? 0;
}

async function totalIn(tx: Tx, scope: FailureScope): Promise<number> {
  if (scope.causeId === null) return (await failedTotals(tx, scope)).total;
  const cause = await causeIn(tx, scope.workspaceId, scope.causeId);
  return cause ? sizeOf(cause, scope) : 0;
}

async function search(
  database: CoreDatabase,
  { workspaceId, now }: At,
  { cursor, limit, ...request }: FailureSearchQuery,
): Promise<FailureSearch> {
  const filter = accepted(await database.read((tx) => searchFilter(tx, workspaceId, request)));
  const scope = { ...filter, workspaceId };
  const state =
    cursor === undefined
      ? [await database.read((tx) => newestMark(tx, scope))]
      : unseal(workspaceId, filter, cursor, CURSOR_NUMBERS);
  if (!state) throw invalid("cursor", "is not a nextCursor of this search");
  let [mark = 0, looked = 0, matched = 0, stale = 0, queueGone = 0] = state;
  let lastListed = cursor === undefined ? [0, 0] : state.slice(5, 7);

  const items: Failure[] = [];
  const after = await scanFailures(
    database,
    scope,
    cursor === undefined ? null : state.slice(7),
    (failed) => {
      const { row, queue } = failed;
      if (row.mark > mark) return true;
      looked += 1;
      if (!isMatch(filter, failed)) return true;
      matched += 1;
      if (isStale(row, queue, now)) stale += 1;
      if (queue.deleted) queueGone += 1;
      if (matched <= limit) {
        items.push(failureView(failed, now));
        lastListed = cursorIn(scope, row);
      }
      return true;
    },
  );
  return {
    items,
    nextCursor:
      after && seal(workspaceId, filter, [mark, looked, matched, stale, queueGone, ...lastListed, ...after]),
    looked,
    total: await database.read((tx) => totalIn(tx, scope)),
    matched,
    stale,
    queueGone,
    listCursor: matched > limit ? packNumbers(lastListed) : null,
    through: after ? null : seal(workspaceId, filter, [mark, matched]),
  };
}

/** What a finished search showed. */
async function finishedSearch(
  tx: Tx,
  workspaceId: number,
  request: FailureFilter & { through: string },
): Promise<(Through & { filter: SearchFilter }) | Refusal> {
  const filter = await searchFilter(tx, workspaceId, request);
  if (filter instanceof Refusal) return filter;
  const [mark, count] = unseal(workspaceId, filter, request.through, 2) ?? [];
  if (mark === undefined || count === undefined)
    return invalid("through", "is not that of a finished search with this filter");
  return { filter, mark, count };
}

export const matches = {
  search,

  replay: command(async (tx, { workspaceId, now }: At, request: MatchesReplayRequest, actor: string) => {
    const seen = await finishedSearch(tx, workspaceId, request);
    if (seen instanceof Refusal) return seen;
    const target = await replayTarget(tx, workspaceId, request);
    if (target instanceof Refusal) return target;
    const workspace = await tx.workspaces.get(workspaceId);
    const refusal = validateReplayAllowed(workspace);
    if (refusal) return refusal;
    const { deliverStale, newKeys, perSecond = null, stopAfterFailures } = request;
    const search = { filter: seen.filter, toQueueId: target?.id ?? null };
    const job = await startJob(
      tx,
      { actor, now },
      {
        type: "search-replay",
        on: target ?? workspace,
        total: seen.count,
        plan: { through: seen.mark, deliverStale, newKeys, perSecond, stopAfterFailures, search },
        audit: {
          action: "failures.replay-matches",
          target: wordsOf(request) + (target ? `, into ${target.name}` : ""),
        },
      },
    );
    return jobView(tx, job);
  }),

  discard: command(async (tx, { workspaceId, now }: At, request: MatchesDiscardRequest, actor: string) => {
    const seen = await finishedSearch(tx, workspaceId, request);
    if (seen instanceof Refusal) return seen;
    const { confirmCount = null } = request;
    const refusal = validateCount(seen, seen.count, confirmCount, (count) => `${count} failures matched`);
    if (refusal) return refusal;
    const job = await startJob(
      tx,
      { actor, now },
      {
        type: "search-discard",
        on: await tx.workspaces.get(workspaceId),
        total: seen.count,
        plan: { through: seen.mark, search: { filter: seen.filter, toQueueId: null } },
        audit: { action: "failures.discard-matches", target: wordsOf(request) },
      },
    );
    return jobView(tx, job);
  }),
};
