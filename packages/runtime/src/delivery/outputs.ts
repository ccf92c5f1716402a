import { isDeepStrictEqual } from "node:util";
import { Loop } from "../background/loop.ts";
import type { Hint } from "../nodes/hints.ts";
import { type OutputHost, OutputTask } from "./output-task.ts";

const POLL_MS = 10_000;
/** How long a send may go on once its task is told to stop. */
const PATIENCE_MS = 5_000;

/** Keeps one delivery task running for each queue that has an output. */
export class OutputTasks {
  readonly #host: OutputHost;
  readonly #tasks = new Map<number, OutputTask>();
  readonly #stopping = new Set<Promise<void>>();
  readonly #loop: Loop;

  constructor(host: OutputHost) {
    this.#host = host;
    this.#loop = new Loop({ name: "outputs", unit: "tasks started" }, host, () => this.#reconcile());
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
    const plans = new Map((await this.#host.core.outputs.plans()).map((plan) => [plan.queueId, plan]));
    for (const [queueId, task] of this.#tasks) {
      if (!isDeepStrictEqual(task.plan, plans.get(queueId))) this.#retire(task);
      if (!plans.has(queueId)) this.#host.meters.forgetDelivery(queueId);
    }
    for (const [queueId, plan] of plans) {
      if (this.#tasks.has(queueId)) continue;
      this.#tasks.set(queueId, new OutputTask(plan, this.#host));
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
