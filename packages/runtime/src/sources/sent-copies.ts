import type {
  Job,
  SendAgainRequest,
  SendAllAgainRequest,
  SentCopy,
  SentDiscardRequest,
  SentPage,
  SentQuery,
  SentResult,
  SentScopeRequest,
} from "@respool/contracts";
import { publicMessageId } from "@respool/contracts";
import type { SentRecord, SentScope, SentStep } from "@respool/core";
import {
  accepted,
  invalid,
  isoTime,
  notFound,
  packNumbers,
  previewOf,
  publicId,
  readCursor,
  storedId,
  toPage,
  unpackNumbers,
} from "@respool/core";
import type { WorkspaceContext } from "../workspaces/workspace.ts";

function sentView({
  id,
  queue,
  source,
  origin,
  causeId,
  jobId,
  sentAt,
  keptUntil,
  message,
}: SentRecord): SentCopy {
  return {
    id: publicId("failure", id),
    messageId: publicMessageId(message),
    queue,
    source,
    origin,
    causeId: causeId === null ? null : publicId("cause", causeId),
    jobId: jobId === null ? null : publicId("job", jobId),
    sentAt: isoTime(sentAt),
    keptUntil: isoTime(keptUntil),
    size: message.size,
    preview: previewOf(message),
  };
}

function resultOf({ next, ...step }: SentStep): SentResult {
  return { ...step, nextCursor: next === null ? null : packNumbers([next]) };
}

/** The copies that are kept of what was replayed to other brokers. */
export class SentCopies {
  readonly #context: WorkspaceContext;

  constructor(context: WorkspaceContext) {
    this.#context = context;
  }

  async list({ cursor, limit, ...filter }: SentQuery): Promise<SentPage> {
    const { sources } = this.#context.store;
    const before = readCursor(cursor, 1)?.[0] ?? null;
    const { rows, total, bytes, lastMark } = await sources.listSent(
      this.#filtered(filter),
      before,
      limit + 1,
    );
    const page = toPage(rows, limit, ({ mark }) => [mark], sentView);
    return { ...page, total, bytes, through: packNumbers([lastMark]) };
  }

  async body(id: string): Promise<Buffer> {
    const { store, workspaceId } = this.#context;
    const body = await store.sources.sentBody(workspaceId, storedId("failure", id));
    if (!body) throw notFound("sent copy", id, "It may have come back, or have been discarded.");
    return body;
  }

  async sendAgain(request: SendAgainRequest, actor: string): Promise<SentResult> {
    const { store, clock } = this.#context;
    const act = { actor, now: clock.now() };
    return resultOf(accepted(await store.sources.sendAgain(this.#scope(request), request.deliverStale, act)));
  }

  async sendAllAgain(request: SendAllAgainRequest, actor: string): Promise<Job> {
    const { store, clock } = this.#context;
    const { deliverStale, perSecond = null, stopAfterFailures } = request;
    const how = { deliverStale, perSecond, stopAfterFailures };
    const act = { actor, now: clock.now() };
    return accepted(await store.sources.startSendingAgain(this.#scope(request), how, act));
  }

  async discard(request: SentDiscardRequest, actor: string): Promise<SentResult> {
    const { store, clock } = this.#context;
    const act = { actor, now: clock.now() };
    const confirmCount = request.confirmCount ?? null;
    return resultOf(accepted(await store.sources.discardSent(this.#scope(request), confirmCount, act)));
  }

  #filtered({ source, queue, cause, job }: SentScopeRequest): SentScope {
    return {
      workspaceId: this.#context.workspaceId,
      source,
      queue,
      causeId: cause === undefined ? undefined : storedId("cause", cause),
      jobId: job === undefined ? undefined : storedId("job", job),
    };
  }

  #scope(request: SentScopeRequest): SentScope {
    const { ids, through, cursor } = request;
    // Without a mark it would take copies that nobody has seen.
    if (!ids && through === undefined) throw invalid("through", "is required without ids");
    const mark = through === undefined ? undefined : unpackNumbers(through, 1)?.[0];
    if (through !== undefined && mark === undefined)
      throw invalid("through", "is not a mark that the list of sent copies has shown");
    return {
      ...this.#filtered(request),
      ids: ids && [...new Set(ids)].map((id) => storedId("failure", id)),
      from: readCursor(cursor, 1)?.[0],
      through: mark,
    };
  }
}
