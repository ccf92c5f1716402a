import type { BrowsedMessage, Job, Page, PageQuery, SelectionResult } from "@respool/contracts";
import { publicMessageId } from "@respool/contracts";
import {
  accepted,
  deliveryView,
  invalid,
  isoTime,
  previewOf,
  readCursor,
  storedMessageId,
  toPage,
  unpackNumbers,
} from "@respool/core";
import { ENTRY_STATE } from "@respool/store";
import type { WorkspaceContext } from "../workspaces/workspace.ts";
import { findQueue } from "./old-find-queue.ts";

const STATE_NAMES = {
  [ENTRY_STATE.ready]: "waiting",
  [ENTRY_STATE.retrying]: "retrying",
  [ENTRY_STATE.inFlight]: "in-flight",
  [ENTRY_STATE.hidden]: "waiting",
} as const;

/** What an operator does with the messages that are in a queue. */
export class QueueMessages {
  readonly #context: WorkspaceContext;

  constructor(context: WorkspaceContext) {
    this.#context = context;
  }

  async browse(queueName: string, { limit, cursor }: PageQuery): Promise<Page<BrowsedMessage>> {
    const { id } = await findQueue(this.#context, queueName);
    return toPage(
      await this.#context.store.queues.browse(id, readCursor(cursor, 2), limit + 1),
      limit,
      ({ entry }) => [entry.position, entry.id],
      ({ entry, message }) => ({
        ...deliveryView(entry, message),
        preview: previewOf(message),
        state: STATE_NAMES[entry.state],
        retryAt: entry.state === ENTRY_STATE.retrying ? isoTime(entry.dueAt) : null,
      }),
    );
  }

  async purge(queueName: string, through: string | undefined, actor: string): Promise<Job> {
    const { store, clock } = this.#context;
    const queue = await findQueue(this.#context, queueName);
    const [queueId, mark = 0] =
      through === undefined ? [queue.id, queue.lastMark] : (unpackNumbers(through, 2) ?? []);
    if (queueId !== queue.id || mark > queue.lastMark)
      throw invalid("through", "is not a mark that this queue has shown");
    return await store.queues.purge(queue.id, mark, { actor, now: clock.now() });
  }

  async applyExpiry(queueName: string, actor: string): Promise<Job> {
    const { store, clock } = this.#context;
    const { id } = await findQueue(this.#context, queueName);
    return await store.queues.applyExpiry(id, { actor, now: clock.now() });
  }

  async move(queueName: string, ids: string[], actor: string): Promise<SelectionResult> {
    const { store, clock } = this.#context;
    const { id } = await findQueue(this.#context, queueName);
    const moved = new Set(await store.queues.move(id, ids.map(storedMessageId), { actor, now: clock.now() }));
    const missed = [...new Set(ids)].filter((one) => !moved.has(storedMessageId(one)));
    return { done: moved.size, skipped: missed.map((one) => ({ id: one, code: "not-waiting" })) };
  }

  async skip(queueName: string, seenId: string | undefined, actor: string): Promise<{ id: string }> {
    const { store, clock } = this.#context;
    const { id } = await findQueue(this.#context, queueName);
    const messageId = seenId === undefined ? null : storedMessageId(seenId);
    return {
      id: publicMessageId(accepted(await store.queues.skip(id, messageId, { actor, now: clock.now() }))),
    };
  }
}
