import type {
  EditRequest,
  EditResult,
  Failure,
  FailureDetail,
  FailuresQuery,
  Page,
  Refusal,
  SelectionReplayRequest,
  SelectionResult,
} from "@respool/contracts";
import {
  accepted,
  bodyTooLarge,
  type FailureScope,
  failureCursor,
  failureDetailView,
  failureView,
  needsScan,
  notFound,
  readCursor,
  searchFailures,
  selectionResult,
  storedId,
  toPage,
} from "@respool/core";
import type { WorkspaceContext } from "../workspaces/workspace.ts";
import { searchFilter } from "./old-search-filter.ts";
import { replayOptions } from "./replay-options.ts";

function failureId(id: string): number {
  return storedId("failure", id);
}

function noSuchFailure(id: string): Refusal {
  return notFound("failure", id, "It may have been replayed or discarded.");
}

export class Failures {
  readonly #context: WorkspaceContext;

  constructor(context: WorkspaceContext) {
    this.#context = context;
  }

  async list({ cursor, limit, ...query }: FailuresQuery): Promise<Page<Failure>> {
    const { store, clock, workspaceId } = this.#context;
    const now = clock.now();
    const filter = await searchFilter(this.#context, query);
    const scope: FailureScope = {
      workspaceId,
      causeId: filter.causeId,
      queue: filter.queue,
      includeOverflow: filter.includeOverflow,
      after: readCursor(cursor, 2),
      limit,
    };
    if (needsScan(filter)) return searchFailures(store, scope, filter, (row) => failureView(row, now));
    const rows = await store.failures.list({ ...scope, limit: limit + 1 });
    return toPage(
      rows,
      limit,
      (row) => failureCursor(scope, row),
      (row) => failureView(row, now),
    );
  }

  async get(id: string): Promise<FailureDetail> {
    const { store, clock, workspaceId } = this.#context;
    const row = await store.failures.find(workspaceId, failureId(id));
    if (!row) throw noSuchFailure(id);
    const { subscriptions } = await store.queues.detail(row.queue.id);
    const original = await store.failures.original(row.failure.messageId);
    return failureDetailView(row, subscriptions, original?.size ?? null, clock.now());
  }

  async body(id: string): Promise<Buffer> {
    const body = await this.#context.store.failures.body(this.#context.workspaceId, failureId(id));
    if (!body) throw noSuchFailure(id);
    return body;
  }

  async original(id: string): Promise<Buffer> {
    const body = await this.#context.store.failures.originalBody(this.#context.workspaceId, failureId(id));
    if (!body) throw noSuchFailure(id);
    return body;
  }

  async edit(id: string, request: EditRequest, actor: string): Promise<EditResult> {
    const { store, clock, workspaceId, maxBodyBytes } = this.#context;
    const options = await replayOptions(this.#context, request);
    const edit = { ...options, body: Buffer.from(request.body), revision: request.revision };
    if (edit.body.length > maxBodyBytes) throw bodyTooLarge(maxBodyBytes);
    const result = await store.failures.editAndReplay(workspaceId, failureId(id), edit, {
      actor,
      now: clock.now(),
    });
    if (!result) throw noSuchFailure(id);
    return accepted(result);
  }

  async replay(request: SelectionReplayRequest, actor: string): Promise<SelectionResult> {
    const { store, clock, workspaceId } = this.#context;
    const options = await replayOptions(this.#context, request);
    const ids = request.ids.map(failureId);
    const skipped = await store.failures.replaySelection(workspaceId, ids, options, {
      actor,
      now: clock.now(),
    });
    return selectionResult(request.ids, failureId, accepted(skipped));
  }

  async discard(ids: string[], actor: string): Promise<SelectionResult> {
    const { store, clock, workspaceId } = this.#context;
    const act = { actor, now: clock.now() };
    return selectionResult(
      ids,
      failureId,
      await store.failures.discardSelection(workspaceId, ids.map(failureId), act),
    );
  }
}
