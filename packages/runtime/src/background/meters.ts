import type { Clock } from "../clock.ts";
import { Meter } from "./meter.ts";

export interface SyncTaskName {
  name: string;
  /** What its work is counted in. */
  unit: string;
}

/** The meters of all tasks of this process. */
export class Meters {
  readonly syncTasks: (SyncTaskName & { meter: Meter })[] = [];
  readonly #byQueue = new Map<number, Meter>();
  readonly #clock: Clock;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  addSync(task: SyncTaskName): Meter {
    const meter = new Meter(this.#clock);
    this.syncTasks.push({ ...task, meter });
    return meter;
  }

  /** A queue has one, whether its messages go to an output, to sockets or over HTTP. */
  delivery(queueId: number): Meter {
    const meter = this.#byQueue.get(queueId) ?? new Meter(this.#clock);
    this.#byQueue.set(queueId, meter);
    return meter;
  }

  hasDelivery(queueId: number): boolean {
    return this.#byQueue.has(queueId);
  }

  forgetDelivery(queueId: number): void {
    this.#byQueue.delete(queueId);
  }
}
