export interface ModelCopy {
  /** The message's number, which is also its body. */
  number: number;
  origin: "failure" | "log" | "live";
  state: "waiting" | "in-flight" | "hidden";
  /** Waiting: when it may go again. In flight: when its lease lapses. */
  dueAt: number;
  receipt?: string;
  /** Its lease has lapsed, and it has not been answered since. */
  isSuspect?: boolean;
}

const ORIGINS = ["failure", "log", "live"];

function inDeliveryOrder(a: ModelCopy, b: ModelCopy): number {
  const isLive = (copy: ModelCopy): number => Number(copy.origin === "live");
  return (
    isLive(a) - isLive(b) || a.number - b.number || ORIGINS.indexOf(a.origin) - ORIGINS.indexOf(b.origin)
  );
}

/** What the manual says a queue does, with lists and no window, steps or counters. */
export class QueueModel {
  readonly name: string;
  readonly inOrder: boolean;
  readonly prefix: string;
  copies: ModelCopy[] = [];
  failures: number[] = [];
  overflow = 0;
  /** Suspects go out a few at a time, and others may pass them. */
  seeksCulprit = false;
  replay: "none" | "running" | "complete" | "failed" = "none";

  constructor(name: string, prefix: string, inOrder: boolean) {
    this.name = name;
    this.prefix = prefix;
    this.inOrder = inOrder;
  }

  having(state: ModelCopy["state"]): ModelCopy[] {
    return this.copies.filter((copy) => copy.state === state).sort(inDeliveryOrder);
  }

  add(number: number, origin: ModelCopy["origin"]): void {
    this.copies.push({ number, origin, state: "waiting", dueAt: 0 });
  }

  next(max: number, now: number): ModelCopy[] {
    if (this.inOrder && this.having("in-flight").length > 0) return [];
    const waiting = this.having("waiting");
    for (const copy of waiting) if (copy.dueAt <= now) copy.dueAt = 0;
    return (this.inOrder ? waiting.slice(0, 1) : waiting).filter(({ dueAt }) => dueAt === 0).slice(0, max);
  }

  retry(copy: ModelCopy, now: number, isSuspect = false): void {
    Object.assign(copy, { state: "waiting", dueAt: now, isSuspect });
    this.seeksCulprit ||= isSuspect && !this.inOrder;
  }

  settle(settled: ModelCopy[]): void {
    const gone = new Set(settled);
    const fromLog = new Set(settled.filter(({ origin }) => origin === "log").map(({ number }) => number));
    this.copies = this.copies.filter(
      (copy) => !gone.has(copy) && !(copy.state === "hidden" && fromLog.has(copy.number)),
    );
    this.#completeIfDone();
  }

  /** `covered` is what the log has for this queue, and `arriving` the part of that which is not stale. */
  startReplay(covered: number[], arriving: number[]): void {
    const comesBack = new Set(covered);
    const displaced = new Set(this.having("waiting").filter(({ number }) => !comesBack.has(number)));
    this.overflow += displaced.size;
    this.copies = this.copies.filter((copy) => !displaced.has(copy));
    for (const copy of this.having("waiting")) Object.assign(copy, { state: "hidden", dueAt: 0 });
    for (const number of arriving) this.add(number, "log");
    this.replay = "running";
    this.#completeIfDone();
  }

  endReplay(as: "complete" | "failed"): void {
    this.copies = this.copies.filter(({ origin }) => origin !== "log");
    for (const copy of this.having("hidden")) copy.state = "waiting";
    this.replay = as;
  }

  #completeIfDone(): void {
    if (this.replay === "running" && !this.copies.some(({ origin }) => origin === "log"))
      this.endReplay("complete");
  }
}
