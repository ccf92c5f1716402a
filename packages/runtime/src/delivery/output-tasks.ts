import { isDeepStrictEqual } from "node:util";
import { Loop } from "../background/loop.ts";
import type { Context } from "../context.ts";
import type { Hint } from "../nodes/hints.ts";
import { type OutputPlan, outputPlan } from "./output-plan.ts";
import { OutputTask } from "./output-task.ts";

const POLL_MS = 10_000;
/** How long a send may go on once its task is told to stop. */
const PATIENCE_MS = 5_000;

/** Keeps one delivery task running for each queue that has an output. */
export class OutputTasks {
  readonly #context: Context;

  readonly #tasks = new Map<number, OutputTask>();
  readonly #stopping = new Set<Promise<void>>();
  readonly #loop: Loop;

  constructor(context: Context) {
    this.#context = context;
    this.#loop = new Loop({ name: "outputs", unit: "tasks started" }, context, () => this.#reconcile());
  }

  get work(): Promise<void>[] {
    const own = this.#loop.running ? [this.#loop.running] : [];
    return [...own, ...this.#stopping, ...[...this.#tasks.values()].flatMap((task) => task.work)];
  }

  start(): void {
    this.#loop.wake();
  }

  onChanges(changes: Hint): void {
    if (changes.settingsOf.size > 0) this.#loop.wake();
    for (const queueId of changes.queueIds) this.#tasks.get(queueId)?.wake();
  }

  async stop(): Promise<void> {
    await this.#loop.stop();
    for (const task of this.#tasks.values()) this.#retire(task);
    await Promise.all(this.#stopping);
  }

  async #reconcile(): Promise<number> {
    const plans = new Map<number, OutputPlan>();
    const { store } = this.#context;
    const queues = await store.queues.withOutput();
    // Second, so that a new source is never missing beside the queues that it has made.
    const sources = queues.some(({ config }) => config.output?.type === "source")
      ? await this.#context.core.drains.sources()
      : [];
    for (const queue of queues) {
      const plan = outputPlan(queue, sources);
      if (plan) plans.set(queue.id, plan);
    }
    for (const [queueId, task] of this.#tasks) {
      if (!isDeepStrictEqual(task.plan, plans.get(queueId))) this.#retire(task);
      if (!plans.has(queueId)) this.#context.meters.forgetDelivery(queueId);
    }
    for (const [queueId, plan] of plans) {
      if (this.#tasks.has(queueId)) continue;
      this.#tasks.set(queueId, new OutputTask(plan, this.#context));
      this.#loop.meter.done += 1;
    }
    return POLL_MS;
  }

  #retire(task: OutputTask): void {
    this.#tasks.delete(task.plan.queueId);
    const stopping = task.stop(PATIENCE_MS).finally(() => this.#stopping.delete(stopping));
    this.#stopping.add(stopping);
  }
}
