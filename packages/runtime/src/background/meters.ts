import type { Clock } from "../clock.ts";

/** What one task of this process has done since it started. */
export class Meter {
  done = 0;
  lastRunAt: number | null = null;
  lastRunMs = 0;
  lastError: { at: number; text: string } | null = null;
  readonly #clock: Clock;
  #underWay = 0;
  #lastRunFailed = false;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get state(): "failing" | "running" | "waiting" {
    if (this.#lastRunFailed) return "failing";
    return this.#underWay > 0 ? "running" : "waiting";
  }

  async run<Result>(work: () => Promise<Result>): Promise<Result> {
    const startedAt = this.begin();
    try {
      const result = await work();
      this.end(startedAt, null);
      return result;
    } catch (error) {
      this.end(startedAt, { error });
      throw error;
    }
  }

  /** Returns the time, for `end`. */
  begin(): number {
    this.#underWay += 1;
    return this.#clock.now();
  }

  end(startedAt: number, failure: { error: unknown } | null): void {
    this.#underWay -= 1;
    this.#lastRunFailed = failure !== null;
    if (failure) this.noteError(failure.error);
    this.lastRunAt = startedAt;
    this.lastRunMs = Math.max(this.#clock.now() - startedAt, 0);
  }

  /** For an error that does not stop the task, such as a destination's. */
  noteError(error: unknown): void {
    this.lastError = { at: this.#clock.now(), text: error instanceof Error ? error.message : String(error) };
  }
}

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
