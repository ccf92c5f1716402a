import {
  type Attention,
  name as nameSchema,
  type OutputTest,
  type Page,
  type Queue,
  type QueueInput,
  type QueuesQuery,
  Refusal,
  type TopicMatch,
} from "@respool/contracts";
import type { QueueDefinition, QueueDetail, QueueRecord } from "@respool/core";
import {
  crashingSince,
  definitionFrom,
  explainMatch,
  invalid,
  isNearlyFull,
  isUnread,
  noSuchQueue,
  parseInput,
  patchedDefinition,
  queueView,
} from "@respool/core";
import { recordDeed } from "../audit/record-deed.ts";
import type { Consumers } from "../delivery/consumers.ts";
import { testOutput } from "../delivery/test-output.ts";
import { deletingFailures } from "../failures/deleting-failures.ts";
import type { WorkspaceContext } from "../workspaces/workspace.ts";
import { findQueue } from "./old-find-queue.ts";
import { pageOfQueues } from "./queue-list.ts";

const MOST_NAMED = 10;

export class Queues {
  readonly #context: WorkspaceContext;
  readonly #consumers: Consumers;

  constructor(context: WorkspaceContext, consumers: Consumers) {
    this.#context = context;
    this.#consumers = consumers;
  }

  async list(query: QueuesQuery): Promise<Page<Queue>> {
    const { items, nextCursor } = await pageOfQueues(this.#context, this.#consumers, query);
    return { items: await this.#views(items), nextCursor };
  }

  async attention(): Promise<Attention> {
    const { store, clock, workspaceId } = this.#context;
    const queues = (await store.queues.all(workspaceId)).sort((a, b) => b.counts.waiting - a.counts.waiting);
    const some = async (needs: (queue: QueueRecord) => boolean): Promise<Attention["held"]> => {
      const found = queues.filter(needs);
      return { total: found.length, items: await this.#views(found.slice(0, MOST_NAMED)) };
    };
    return {
      outputsDown: await some((queue) => queue.health.down !== null),
      stuckConsumers: await some(({ stuck }) => stuck.length > 0),
      crashingConsumers: await some((queue) => crashingSince(queue, clock.now()) !== null),
      unread: await some(
        (queue) =>
          isUnread(queue, this.#consumers.count(queue.id)) && crashingSince(queue, clock.now()) === null,
      ),
      nearlyFull: await some(isNearlyFull),
      held: await some(({ config, counts }) => !config.outgoing && counts.waiting > 0),
      deletingFailures: await deletingFailures(this.#context, MOST_NAMED),
    };
  }

  async match(name: string, topic: string): Promise<TopicMatch> {
    const { id, config } = await findQueue(this.#context, name);
    return explainMatch(
      (await this.#context.store.queues.detail(id)).subscriptions,
      topic,
      config.subscriptionSyntax,
    );
  }

  async testOutput(name: string, actor: string): Promise<OutputTest> {
    const queue = await findQueue(this.#context, name);
    if (queue.config.output)
      await recordDeed(this.#context, actor, { action: "queue.test-output", target: name });
    return testOutput(this.#context, queue);
  }

  async exists(name: string): Promise<boolean> {
    return (await this.#context.store.queues.find(this.#context.workspaceId, name)) !== null;
  }

  async get(name: string): Promise<Queue> {
    const { id } = await findQueue(this.#context, name);
    return this.#view(await this.#context.store.queues.detail(id));
  }

  put(
    name: string,
    input: QueueInput,
    actor: string,
    { onlyIfNew = false, beforeHoldChange = (): void => {} } = {},
  ): Promise<{ queue: Queue; created: boolean }> {
    return this.#save(name, actor, (current) => {
      if (current && onlyIfNew) {
        throw new Refusal(
          "already-exists",
          `A queue ${JSON.stringify(name)} exists already. Choose another name.`,
        );
      }
      if (current && current.config.outgoing !== input.outgoing) beforeHoldChange();
      return definitionFrom(input, current);
    });
  }

  async patch(name: string, patch: unknown, actor: string): Promise<Queue> {
    const saved = await this.#save(name, actor, (current) => {
      if (!current) throw noSuchQueue(name);
      return patchedDefinition(current, patch);
    });
    return saved.queue;
  }

  async delete(name: string, actor: string): Promise<void> {
    const { store, clock } = this.#context;
    const { id } = await findQueue(this.#context, name);
    await store.queues.delete(id, { actor, now: clock.now() });
  }

  async #save(
    name: string,
    actor: string,
    change: (current: QueueDefinition | null) => QueueDefinition,
  ): Promise<{ queue: Queue; created: boolean }> {
    const { store, clock, outputs, workspaceId } = this.#context;
    const checkedChange = (current: QueueDefinition | null): QueueDefinition => {
      const next = change(current);
      const { output } = next.config;
      const before = current?.config.output;
      const urlBefore = before && "url" in before ? before.url : null;
      const objection = output && "url" in output && output.url !== urlBefore && outputs.objection(output);
      if (objection) throw invalid("output.url", `cannot be used: ${objection.replace(/\.$/, "")}`);
      return next;
    };
    parseInput(nameSchema, name, "name");
    const { id, created } = await store.queues.save(workspaceId, name, checkedChange, {
      actor,
      now: clock.now(),
    });
    return { queue: this.#view(await store.queues.detail(id)), created };
  }

  async #views(queues: readonly QueueRecord[]): Promise<Queue[]> {
    return (await this.#context.store.queues.details(queues.map(({ id }) => id))).map((queue) =>
      this.#view(queue),
    );
  }

  #view(queue: QueueDetail): Queue {
    return queueView(queue, this.#consumers.count(queue.id), this.#context.clock.now());
  }
}
