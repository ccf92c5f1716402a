import type { Clock } from "../clock.ts";
import type { Logger } from "../logs/log-writer.ts";
import type { Meter, Meters, SyncTaskName } from "./meters.ts";

/** What times a loop, counts its work and reports its faults. */
export interface LoopHost {
  clock: Clock;
  logger: Logger;
  meters: Meters;
}

const PAUSE_AFTER_ERROR_MS = 1_000;

/** Runs a step again and again, never twice at once. A step returns how long to wait before the next. */
export class Loop {
  readonly #name: string;
  readonly meter: Meter;
  readonly #step: (meter: Meter) => Promise<number>;
  readonly #host: LoopHost;
  #running: Promise<void> | null = null;
  #cancelTimer: (() => void) | null = null;
  #woken = false;
  #stopped = false;
  #isFailing = false;

  /** It is a sync task, or the delivery task of a queue. */
  constructor(
    task: SyncTaskName | { queueId: number },
    host: LoopHost,
    step: (meter: Meter) => Promise<number>,
  ) {
    this.#name = "name" in task ? task.name : `delivery of queue ${task.queueId}`;
    this.meter = "name" in task ? host.meters.addSync(task) : host.meters.delivery(task.queueId);
    this.#host = host;
    this.#step = step;
  }

  /** The steps under way, or null while the loop waits. */
  get running(): Promise<void> | null {
    return this.#running;
  }

  /** Runs a step now, or right after the one under way. */
  wake(): void {
    if (this.#stopped) return;
    this.#woken = true;
    this.#cancelTimer?.();
    this.#running ??= Promise.resolve().then(() => this.#run());
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    this.#cancelTimer?.();
    await this.#running;
  }

  async #run(): Promise<void> {
    let waitMs = 0;
    while (!this.#stopped && (this.#woken || waitMs <= 0)) {
      this.#woken = false;
      try {
        waitMs = await this.meter.run(() => this.#step(this.meter));
        this.#isFailing = false;
      } catch (error) {
        // While the database is away every task fails each second, and once says as much.
        if (!this.#isFailing)
          this.#host.logger.error({ err: error, task: this.#name }, "A background step failed");
        this.#isFailing = true;
        waitMs = PAUSE_AFTER_ERROR_MS;
        break;
      }
    }
    this.#running = null;
    if (!this.#stopped) this.#cancelTimer = this.#host.clock.after(waitMs, () => this.wake());
  }
}
