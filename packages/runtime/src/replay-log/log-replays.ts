import { setImmediate } from "node:timers/promises";
import type { LogReplayPreview, LogReplayRequest } from "@respool/contracts";
import { publicMessageId, Refusal } from "@respool/contracts";
import type { Logged } from "@respool/core";
import {
  accepted,
  canDisplace,
  cannotDisplace,
  isReplayingLog,
  isStaleFor,
  loggedView,
  notInLog,
  publicId,
  type QueueRecord,
  replaySelector,
  storedMessageId,
  validateLogReplay,
} from "@respool/core";
import { findQueue } from "../queues/old-find-queue.ts";
import type { WorkspaceContext } from "../workspaces/workspace.ts";
import { idBefore } from "./id-before.ts";

const ROWS_PER_READ = 5_000;

interface Range {
  queue: QueueRecord;
  afterId: number | null;
  takes: (logged: Logged) => boolean;
}

/** Refills queues from the replay log. */
export class LogReplays {
  readonly #context: WorkspaceContext;

  constructor(context: WorkspaceContext) {
    this.#context = context;
  }

  async preview(queueName: string, request: LogReplayRequest, gone?: AbortSignal): Promise<LogReplayPreview> {
    const { store, workspaceId } = this.#context;
    const range = await this.#range(queueName, request);
    const { willArrive, stale, firstId } = await this.#arrivals(range, request.deliverStale, gone);
    const displaced = await this.#displaced(range, gone);
    const [first] =
      firstId === null ? [] : await store.replayLog.readWithMessages(workspaceId, firstId - 1, 1);
    const [oldest] = await store.replayLog.read(workspaceId, 0, 1);
    return {
      willArrive,
      first: first ? loggedView(first) : null,
      stale,
      willDisplace: displaced.count,
      overflowHasRoom: canDisplace(range.queue.workspace, displaced),
      startsAtOldest: request.from === "time" && Date.parse(request.time) < (oldest?.loggedAt ?? -Infinity),
    };
  }

  async countDisplaced(queueName: string, request: LogReplayRequest): Promise<number> {
    return (await this.#displaced(await this.#range(queueName, request))).count;
  }

  async start(queueName: string, request: LogReplayRequest, actor: string): Promise<void> {
    const { store, clock } = this.#context;
    const range = await this.#range(queueName, request);
    const { queue, afterId } = range;
    // Where Overflow could take the whole queue, there is no need to look at each message.
    if (!canDisplace(queue.workspace, { count: queue.counts.waiting, bytes: queue.counts.bytes })) {
      const displaced = await this.#displaced(range);
      if (!canDisplace(queue.workspace, displaced)) throw cannotDisplace(queue.workspace, displaced.count);
    }
    const plan = { afterId, deliverStale: request.deliverStale };
    accepted(await store.replayLog.startReplay(queue.id, plan, { actor, now: clock.now() }));
  }

  async cancel(queueName: string, actor: string): Promise<void> {
    const { core, clock, workspaceId } = this.#context;
    const queue = await findQueue(this.#context, queueName);
    if (!queue.logReplay || !isReplayingLog(queue)) {
      throw new Refusal("no-replay", `The queue ${JSON.stringify(queueName)} is not replaying from the log.`);
    }
    await core.jobs.cancel({ workspaceId, now: clock.now() }, publicId("job", queue.logReplay.jobId), actor);
  }

  async #range(queueName: string, request: LogReplayRequest): Promise<Range> {
    const queue = await this.#context.store.queues.detail((await findQueue(this.#context, queueName)).id);
    accepted(validateLogReplay(queue));
    const afterId = await this.#afterId(request);
    const selects = replaySelector(queue, queue.subscriptions);
    return { queue, afterId, takes: (logged) => logged.id > (afterId ?? 0) && selects(logged) };
  }

  async #afterId(request: LogReplayRequest): Promise<number | null> {
    const { store, workspaceId } = this.#context;
    if (request.from === "beginning") return null;
    if (request.from === "time") return idBefore(this.#context, Date.parse(request.time));
    const id = storedMessageId(request.id);
    const [found] = await store.replayLog.readWithMessages(workspaceId, id - 1, 1);
    if (!found || publicMessageId(found.message) !== request.id) throw notInLog(request);
    return id;
  }

  async #arrivals(
    { queue, afterId, takes }: Range,
    deliverStale: boolean,
    gone?: AbortSignal,
  ): Promise<{ willArrive: number; stale: number; firstId: number | null }> {
    const { store, clock, workspaceId } = this.#context;
    const now = clock.now();
    const endId = await idBefore(this.#context, Infinity);
    const found = { willArrive: 0, stale: 0, firstId: null as number | null };
    for (let cursor = afterId ?? 0; cursor < endId && !gone?.aborted; await setImmediate()) {
      const rows = await store.replayLog.read(workspaceId, cursor, ROWS_PER_READ);
      for (const logged of rows.filter((row) => row.id <= endId && takes(row))) {
        const isStale = isStaleFor(queue, logged, now);
        if (isStale) found.stale += 1;
        if (isStale && !deliverStale) continue;
        found.willArrive += 1;
        found.firstId ??= logged.id;
      }
      cursor = rows.at(-1)?.id ?? endId;
    }
    return found;
  }

  async #displaced({ queue, takes }: Range, gone?: AbortSignal): Promise<{ count: number; bytes: number }> {
    const displaced = { count: 0, bytes: 0 };
    let after: number[] | null = null;
    do {
      const { waiting, next } = await this.#context.store.replayLog.waitingInLog(queue.id, after);
      for (const { size } of waiting.filter(({ logged }) => !logged || !takes(logged))) {
        displaced.count += 1;
        displaced.bytes += size;
      }
      after = next;
      await setImmediate();
    } while (after && !gone?.aborted);
    return displaced;
  }
}
