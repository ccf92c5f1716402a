import {
  type BringBackRequest,
  type Cause,
  type CauseBreakdown,
  type CauseDiscardRequest,
  type CausePage,
  type CauseReplayRequest,
  type CausesQuery,
  type CauseTestRequest,
  type ExportedFailure,
  type HandoverRequest,
  type Job,
  MB,
} from "@respool/contracts";
import type { Act, CauseDetail } from "@respool/core";
import {
  accepted,
  breakdownOf,
  causeView,
  exportedFailureView,
  notFound,
  type Reach,
  readCursor,
  readThrough,
  scanFailures,
  sizeOf,
  storedId,
  toPage,
} from "@respool/core";
import { recordDeed } from "../audit/record-deed.ts";
import type { WorkspaceContext } from "../workspaces/workspace.ts";
import { replayOptions } from "./replay-options.ts";

export class Causes {
  readonly #context: WorkspaceContext;

  constructor(context: WorkspaceContext) {
    this.#context = context;
  }

  async list({ queue, includeOverflow, cursor, limit }: CausesQuery): Promise<CausePage> {
    const { store, workspaceId } = this.#context;
    const query = { queue: queue ?? null, includeOverflow, after: readCursor(cursor, 2), limit: limit + 1 };
    const { total, causes, rows } = await store.failures.causes(workspaceId, query);
    return {
      total,
      causes,
      ...toPage(rows, limit, (cause) => [sizeOf(cause, query), cause.id], await this.#viewer(rows)),
    };
  }

  async get(id: string): Promise<Cause> {
    const cause = await this.#find(id);
    return (await this.#viewer([cause]))(cause);
  }

  async breakdown(id: string, reach: Reach = {}): Promise<CauseBreakdown> {
    return breakdownOf(this.#context.store.failures, await this.#find(id), reach);
  }

  async handOver(id: string, request: HandoverRequest, actor: string): Promise<Cause> {
    const cause = await this.#find(id);
    accepted(await this.#context.store.failures.handOver(cause.id, request, this.#act(actor)));
    return this.get(id);
  }

  async test(id: string, request: CauseTestRequest, actor: string): Promise<Cause> {
    const cause = await this.#find(id);
    const options = await replayOptions(this.#context, request);
    accepted(
      await this.#context.store.failures.test(
        cause.id,
        { ...options, includeOverflow: request.includeOverflow },
        this.#act(actor),
      ),
    );
    return this.get(id);
  }

  async replay(id: string, request: CauseReplayRequest, actor: string): Promise<Job> {
    const cause = await this.#find(id);
    const replay = {
      ...(await replayOptions(this.#context, request)),
      through: request.through === undefined ? null : readThrough(cause, request.through),
      includeOverflow: request.includeOverflow,
      perSecond: request.perSecond ?? null,
      stopAfterFailures: request.stopAfterFailures,
    };
    return accepted(await this.#context.store.failures.startReplay(cause.id, replay, this.#act(actor)));
  }

  async discard(
    id: string,
    { through, includeOverflow, confirmCount }: CauseDiscardRequest,
    actor: string,
  ): Promise<Job> {
    const cause = await this.#find(id);
    const { failures } = this.#context.store;
    const seen = { ...readThrough(cause, through), includeOverflow };
    return accepted(await failures.startDiscard(cause.id, seen, confirmCount ?? null, this.#act(actor)));
  }

  async bringBack(id: string, { raiseLimitTo }: BringBackRequest, actor: string): Promise<Job> {
    const cause = await this.#find(id);
    const { overflow } = this.#context.store;
    return accepted(await overflow.startBringBack(cause.id, raiseLimitTo ?? null, this.#act(actor)));
  }

  /** Checks and records the request at once. The failures are then read a few at a time, as they are asked for. */
  async export(
    id: string,
    through: string | undefined,
    actor: string,
    { includeOverflow }: Reach = {},
  ): Promise<AsyncIterable<ExportedFailure>> {
    const cause = await this.#find(id);
    const mark = through === undefined ? cause.lastMark : readThrough(cause, through).mark;
    await recordDeed(this.#context, actor, {
      action: "failures.export",
      target: `${cause.queue.name}: ${cause.template}`,
    });
    const { store, clock, workspaceId } = this.#context;
    const scope = { workspaceId, causeId: cause.id, queue: null, after: null, includeOverflow };
    return (async function* (): AsyncGenerator<ExportedFailure> {
      for await (const row of scanFailures(store, scope, 4 * MB)) {
        if (row.failure.mark <= mark) yield exportedFailureView(row, clock.now());
      }
    })();
  }

  async #viewer(causes: readonly CauseDetail[]): Promise<(cause: CauseDetail) => Cause> {
    const { store, clock } = this.#context;
    const due = await store.failures.due([...new Set(causes.map(({ queue }) => queue))], clock.now());
    return (cause) => causeView(cause, due);
  }

  async #find(id: string): Promise<CauseDetail> {
    const { store, workspaceId } = this.#context;
    const cause = await store.failures.cause(workspaceId, storedId("cause", id));
    if (!cause) throw notFound("cause", id);
    return cause;
  }

  #act(actor: string): Act {
    return { actor, now: this.#context.clock.now() };
  }
}
