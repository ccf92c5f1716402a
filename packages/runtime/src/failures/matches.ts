import { crc32 } from "node:zlib";
import type {
  Failure,
  FailureFilter,
  FailureSearch,
  FailureSearchQuery,
  Job,
  MatchesDiscardRequest,
  MatchesReplayRequest,
} from "@respool/contracts";
import {
  accepted,
  type Found,
  failureCursor,
  failureView,
  invalid,
  matches,
  needsAcknowledgement,
  packNumbers,
  type SearchFilter,
  scanStretch,
  sizeOf,
  unpackNumbers,
  validateCount,
} from "@respool/core";
import type { WorkspaceContext } from "../workspaces/workspace.ts";
import { searchFilter } from "./old-search-filter.ts";
import { replayOptions } from "./replay-options.ts";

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

/** Counts all the failures that match a search, and replays or discards them. The cursor holds all of a search's state. */
export class Matches {
  readonly #context: WorkspaceContext;

  constructor(context: WorkspaceContext) {
    this.#context = context;
  }

  async search({ cursor, limit, ...query }: FailureSearchQuery): Promise<FailureSearch> {
    const { store, clock, workspaceId } = this.#context;
    const now = clock.now();
    const filter = await searchFilter(this.#context, query);
    const state =
      cursor === undefined ? [await this.#newestMark(filter)] : this.#unseal(filter, cursor, CURSOR_NUMBERS);
    if (!state) throw invalid("cursor", "is not a nextCursor of this search");
    let [mark = 0, looked = 0, matched = 0, stale = 0, queueGone = 0] = state;
    let lastListed = cursor === undefined ? [0, 0] : state.slice(5, 7);
    const { causeId, queue, includeOverflow } = filter;
    const scope = {
      workspaceId,
      causeId,
      queue,
      includeOverflow,
      after: cursor === undefined ? null : state.slice(7),
    };

    const items: Failure[] = [];
    const after = await scanStretch(store, scope, (row) => {
      if (row.failure.mark > mark) return true;
      looked += 1;
      if (!matches(filter, row)) return true;
      matched += 1;
      if (needsAcknowledgement(row.failure, row.queue, now)) stale += 1;
      if (row.queue.deleted) queueGone += 1;
      if (matched <= limit) {
        items.push(failureView(row, now));
        lastListed = failureCursor(scope, row);
      }
      return true;
    });
    const nextCursor =
      after && this.#seal(filter, [mark, looked, matched, stale, queueGone, ...lastListed, ...after]);
    return {
      items,
      nextCursor,
      looked,
      total: await this.#total(filter),
      matched,
      stale,
      queueGone,
      listCursor: matched > limit ? packNumbers(lastListed) : null,
      through: after ? null : this.#seal(filter, [mark, matched]),
    };
  }

  async replay(request: MatchesReplayRequest, actor: string): Promise<Job> {
    const { store, clock, workspaceId } = this.#context;
    const found = await this.#found(request);
    const { perSecond = null, stopAfterFailures } = request;
    const options = { ...(await replayOptions(this.#context, request)), perSecond, stopAfterFailures };
    const act = { actor, now: clock.now() };
    return accepted(await store.failures.startMatchesReplay(workspaceId, found, options, act));
  }

  async discard(request: MatchesDiscardRequest, actor: string): Promise<Job> {
    const { store, clock, workspaceId } = this.#context;
    const found = await this.#found(request);
    const { seen } = found;
    accepted(
      validateCount(seen, seen.count, request.confirmCount ?? null, (count) => `${count} failures matched`),
    );
    return await store.failures.startMatchesDiscard(workspaceId, found, { actor, now: clock.now() });
  }

  async #found(request: FailureFilter & { through: string }): Promise<Found> {
    const filter = await searchFilter(this.#context, request);
    const [mark, count] = this.#unseal(filter, request.through, 2) ?? [];
    if (mark === undefined || count === undefined) {
      throw invalid("through", "is not that of a finished search with this filter");
    }
    return { filter, seen: { mark, count }, words: wordsOf(request) };
  }

  async #newestMark({ includeOverflow }: SearchFilter): Promise<number> {
    const { store, workspaceId } = this.#context;
    const [newest] = await store.failures.list({
      workspaceId,
      causeId: null,
      queue: null,
      includeOverflow,
      after: null,
      limit: 1,
    });
    return newest?.failure.mark ?? 0;
  }

  async #total({ causeId, queue, includeOverflow }: SearchFilter): Promise<number> {
    const { store, workspaceId } = this.#context;
    if (causeId === null)
      return (await store.failures.causes(workspaceId, { queue, includeOverflow, after: null, limit: 1 }))
        .total;
    const cause = await store.failures.cause(workspaceId, causeId);
    return cause ? sizeOf(cause, { includeOverflow }) : 0;
  }

  /** With a checksum, so that one search's count is never taken by mistake for another's. */
  #seal(filter: SearchFilter, numbers: readonly number[]): string {
    return packNumbers([...numbers, crc32(JSON.stringify([this.#context.workspaceId, filter, numbers]))]);
  }

  #unseal(filter: SearchFilter, text: string, length: number): number[] | null {
    const numbers = unpackNumbers(text, length + 1)?.slice(0, length);
    return numbers && this.#seal(filter, numbers) === text ? numbers : null;
  }
}
