import {
  applyMergePatch,
  type Job,
  type LoggedMessage,
  type LoggedMessagesQuery,
  type LogHistogram,
  type Page,
  Refusal,
  type ReplayLogInput,
  type ReplayLog as ReplayLogView,
  replayLogInput,
  type TrimPreview,
  type TrimRequest,
} from "@respool/contracts";
import type { Act, LogDefinition, LogDetail } from "@respool/core";
import {
  DAY_MS,
  invalid,
  isoTime,
  loggedView,
  packNumbers,
  parseInput,
  readCursor,
  toPage,
  unpackNumbers,
} from "@respool/core";
import type { WorkspaceContext } from "../workspaces/workspace.ts";
import { idBefore } from "./id-before.ts";

const MOST_BUCKETS = 48;
const ROUND_STEPS_MS = [1, 2, 5, 10, 30, 60, 120, 300, 600, 1_800, 3_600, 7_200, 21_600, 43_200].map(
  (s) => s * 1_000,
);

function noLog(): Refusal {
  return new Refusal("not-found", "This workspace has no replay log. Create one first.");
}

function definitionFrom({
  subscriptions,
  stats: _stats,
  totals: _totals,
  ...settings
}: ReplayLogInput): LogDefinition {
  return { settings, subscriptions: [...new Set(subscriptions)] };
}

function histogramStepMs(spanMs: number): number {
  const leastMs = spanMs / (MOST_BUCKETS - 1);
  return ROUND_STEPS_MS.find((stepMs) => stepMs >= leastMs) ?? Math.ceil(leastMs / DAY_MS) * DAY_MS;
}

/** A workspace's replay log: its settings, its messages, and trimming it. */
export class ReplayLog {
  readonly #context: WorkspaceContext;

  constructor(context: WorkspaceContext) {
    this.#context = context;
  }

  async get(): Promise<ReplayLogView> {
    const { settings, subscriptions, oldestAt, newestAt } = await this.#detail();
    const { counts, queueCounts } = await this.#context.store.workspaces.summary(this.#context.workspaceId);
    const { logMessages: messages, logBytes: bytes, logged, filteredOut, trimmed } = counts;
    return {
      ...settings,
      subscriptions,
      stats: { messages, bytes, oldestAt: isoTime(oldestAt), newestAt: isoTime(newestAt) },
      totals: { logged, filteredOut, trimmed, replayed: queueCounts.fromLog },
    };
  }

  put(input: ReplayLogInput, actor: string, { onlyIfNew = false } = {}): Promise<{ created: boolean }> {
    const change = (current: LogDefinition | null): LogDefinition => {
      if (current && onlyIfNew)
        throw new Refusal("already-exists", "This workspace has a replay log already.");
      return definitionFrom(input);
    };
    return this.#context.store.replayLog.save(this.#context.workspaceId, change, this.#act(actor));
  }

  async patch(patch: unknown, actor: string): Promise<void> {
    const change = (current: LogDefinition | null): LogDefinition => {
      if (!current) throw noLog();
      const merged = applyMergePatch({ ...current.settings, subscriptions: current.subscriptions }, patch);
      return definitionFrom(parseInput(replayLogInput, merged));
    };
    await this.#context.store.replayLog.save(this.#context.workspaceId, change, this.#act(actor));
  }

  async delete(actor: string): Promise<void> {
    await this.#detail();
    await this.#context.store.replayLog.delete(this.#context.workspaceId, this.#act(actor));
  }

  async messages({ from, cursor, limit }: LoggedMessagesQuery): Promise<Page<LoggedMessage>> {
    const { store, workspaceId } = this.#context;
    await this.#detail();
    const afterId =
      readCursor(cursor, 1)?.[0] ??
      (from === undefined ? 0 : await idBefore(this.#context, Date.parse(from)));
    const rows = await store.replayLog.readWithMessages(workspaceId, afterId, limit + 1);
    return toPage(rows, limit, ({ logged }) => [logged.id], loggedView);
  }

  async histogram(): Promise<LogHistogram> {
    const { oldestAt, newestAt } = await this.#detail();
    if (oldestAt === null || newestAt === null) return { stepMs: 0, buckets: [] };
    const stepMs = histogramStepMs(newestAt - oldestAt);
    const first = Math.floor(oldestAt / stepMs);
    const times = Array.from(
      { length: Math.floor(newestAt / stepMs) - first + 2 },
      (_, index) => (first + index) * stepMs,
    );
    const places = await this.#context.store.replayLog.placesAt(this.#context.workspaceId, times);
    const buckets = places.slice(1).map((end, index) => ({
      from: isoTime((first + index) * stepMs),
      messages: end.messagesBefore - (places[index]?.messagesBefore ?? 0),
      bytes: end.bytesBefore - (places[index]?.bytesBefore ?? 0),
    }));
    return { stepMs, buckets };
  }

  async previewTrim(request: TrimRequest): Promise<TrimPreview> {
    const { store, workspaceId } = this.#context;
    const throughId = await this.#lastToTrim(request);
    return {
      ...(await store.replayLog.previewTrim(workspaceId, throughId)),
      through: packNumbers([workspaceId, throughId]),
    };
  }

  async trim(request: TrimRequest, actor: string): Promise<Job> {
    const { store, workspaceId } = this.#context;
    return await store.replayLog.startTrim(workspaceId, await this.#lastToTrim(request), this.#act(actor));
  }

  async #lastToTrim({ before, through }: TrimRequest): Promise<number> {
    const { workspaceId } = this.#context;
    await this.#detail();
    const [seenIn, seenId = 0] =
      through === undefined ? [workspaceId, Infinity] : (unpackNumbers(through, 2) ?? []);
    if (seenIn !== workspaceId)
      throw invalid("through", "is not a mark that a preview of this log has shown");
    return Math.min(
      seenId,
      await idBefore(this.#context, before === undefined ? Infinity : Date.parse(before)),
    );
  }

  async #detail(): Promise<LogDetail> {
    const detail = await this.#context.store.replayLog.detail(this.#context.workspaceId);
    if (!detail) throw noLog();
    return detail;
  }

  #act(actor: string): Act {
    return { actor, now: this.#context.clock.now() };
  }
}
