import { setImmediate } from "node:timers/promises";
import {
  type ExportedOverflow,
  type Job,
  MB,
  type OverflowDetail,
  type OverflowDiscardRequest,
  type OverflowExportQuery,
  type OverflowFilter,
  type OverflowItem,
  type OverflowQuery,
  type OverflowResubmitRequest,
  type OverflowSummary,
  type Page,
  type Refusal,
  type SelectionReplayRequest,
  type SelectionResult,
} from "@respool/contracts";
import type { Act } from "@respool/core";
import {
  accepted,
  exportedOverflowView,
  filterWords,
  notFound,
  overflowDetailView,
  overflowView,
  readCursor,
  readOverflowThrough,
  selectionResult,
  storedId,
  summaryView,
  toPage,
} from "@respool/core";
import { recordDeed } from "../audit/record-deed.ts";
import { replayOptions } from "../failures/replay-options.ts";
import type { WorkspaceContext } from "../workspaces/workspace.ts";

const EXPORT_READ = { limit: 250, maxBytes: 4 * MB };

function overflowId(id: string): number {
  return storedId("overflow", id);
}

function noSuchMessage(id: string): Refusal {
  return notFound("message in Overflow", id, "It may have been resubmitted or discarded.");
}

export class Overflow {
  readonly #context: WorkspaceContext;

  constructor(context: WorkspaceContext) {
    this.#context = context;
  }

  async list({ cursor, limit, ...filter }: OverflowQuery): Promise<Page<OverflowItem>> {
    const { store, clock, workspaceId } = this.#context;
    return toPage(
      await store.overflow.list(workspaceId, filter, readCursor(cursor, 1)?.[0] ?? null, limit + 1),
      limit,
      ({ record }) => [record.mark],
      (row) => overflowView(row, clock.now()),
    );
  }

  async summary(filter: OverflowFilter): Promise<OverflowSummary> {
    const { store, workspaceId } = this.#context;
    return summaryView(workspaceId, filter, await store.overflow.census(workspaceId));
  }

  async get(id: string): Promise<OverflowDetail> {
    const { store, clock, workspaceId } = this.#context;
    const row = await store.overflow.find(workspaceId, overflowId(id));
    if (!row) throw noSuchMessage(id);
    return overflowDetailView(row, clock.now());
  }

  async body(id: string): Promise<Buffer> {
    const body = await this.#context.store.overflow.body(this.#context.workspaceId, overflowId(id));
    if (!body) throw noSuchMessage(id);
    return body;
  }

  /** Checks and records the request at once. The messages are then read a few at a time, as they are asked for. */
  async export(
    { through, ...filter }: OverflowExportQuery,
    actor: string,
  ): Promise<AsyncIterable<ExportedOverflow>> {
    const { store, clock, workspaceId } = this.#context;
    const { mark } = readOverflowThrough(
      workspaceId,
      filter,
      through ?? (await this.summary(filter)).through,
    );
    await recordDeed(this.#context, actor, {
      action: "overflow.export",
      target: filterWords(filter) || "All of Overflow",
    });
    return (async function* (): AsyncGenerator<ExportedOverflow> {
      for (let after: number | undefined = 0; after !== undefined; await setImmediate()) {
        const rows = await store.overflow.listWhole(workspaceId, filter, {
          after,
          through: mark,
          ...EXPORT_READ,
        });
        for (const row of rows) yield exportedOverflowView(row, clock.now());
        after = rows.at(-1)?.record.mark;
      }
    })();
  }

  async resubmit(request: SelectionReplayRequest, actor: string): Promise<SelectionResult> {
    const { store, workspaceId } = this.#context;
    const options = await replayOptions(this.#context, request);
    const ids = request.ids.map(overflowId);
    const skipped = await store.overflow.resubmitSelection(workspaceId, ids, options, this.#act(actor));
    return selectionResult(request.ids, overflowId, accepted(skipped));
  }

  async discard(ids: string[], actor: string): Promise<SelectionResult> {
    const { store, workspaceId } = this.#context;
    const skipped = await store.overflow.discardSelection(workspaceId, ids.map(overflowId), this.#act(actor));
    return selectionResult(ids, overflowId, skipped);
  }

  async resubmitAll(request: OverflowResubmitRequest, actor: string): Promise<Job> {
    const { store, workspaceId } = this.#context;
    const { through } = request;
    const seen = through === undefined ? null : readOverflowThrough(workspaceId, request, through);
    const options = await replayOptions(this.#context, request);
    return accepted(
      await store.overflow.startResubmit(workspaceId, request, seen, options, this.#act(actor)),
    );
  }

  async discardAll(request: OverflowDiscardRequest, actor: string): Promise<Job> {
    const { store, workspaceId } = this.#context;
    const seen = readOverflowThrough(workspaceId, request, request.through);
    const confirmCount = request.confirmCount ?? null;
    return accepted(
      await store.overflow.startDiscard(workspaceId, request, seen, confirmCount, this.#act(actor)),
    );
  }

  #act(actor: string): Act {
    return { actor, now: this.#context.clock.now() };
  }
}
