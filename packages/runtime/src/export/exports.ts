import { type ExportedFailure, type FailuresExportQuery, MB } from "@respool/contracts";
import { exportedFailureView, filterWords, matches, notFound, scanFailures } from "@respool/core";
import { recordDeed } from "../audit/record-deed.ts";
import { searchFilter } from "../failures/old-search-filter.ts";
import type { WorkspaceContext } from "../workspaces/workspace.ts";

export class Exports {
  readonly #context: WorkspaceContext;

  constructor(context: WorkspaceContext) {
    this.#context = context;
  }

  /** Checks and records the request at once. The failures are then read a few at a time, until `gone` aborts. */
  async failures(
    query: FailuresExportQuery,
    actor: string,
    gone?: AbortSignal,
  ): Promise<AsyncIterable<ExportedFailure>> {
    const { store, clock, workspaceId } = this.#context;
    const filter = await searchFilter(this.#context, query);
    const { causeId, includeOverflow } = filter;
    const cause = causeId === null ? null : await store.failures.cause(workspaceId, causeId);
    if (query.cause !== undefined && !cause) throw notFound("cause", query.cause);
    await recordDeed(this.#context, actor, {
      action: "failures.export",
      target: filterWords({ ...query, includeOverflow: undefined }) || "All failures",
    });

    // A cause is read oldest first, so one that grows would never end.
    const lastMark = cause?.lastMark ?? Infinity;
    const scope = { workspaceId, causeId, includeOverflow, queue: query.queue ?? null, after: null };
    return (async function* (): AsyncGenerator<ExportedFailure> {
      for await (const row of scanFailures(store, scope, 4 * MB)) {
        gone?.throwIfAborted();
        if (row.failure.mark > lastMark || !matches(filter, row)) continue;
        yield exportedFailureView(row, clock.now());
      }
    })();
  }
}
