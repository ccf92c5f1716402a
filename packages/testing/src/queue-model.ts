import { STEP_ROWS } from "@respool/store";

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
  /** It was the one suspect among those that lapsed, or lapsed alone, or was a probe. */
  goesAlone?: boolean;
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
  /** How many suspects may be in flight at most: one after a lapse, and twice as many with each receive. */
  window = 1;
  /** Those that lapsed alone since the last probe. The message behind one of them may be tried in its place. */
  lostAlone: ModelCopy[] = [];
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
    Object.assign(copy, { state: "waiting", dueAt: now, isSuspect, goesAlone: isSuspect && copy.goesAlone });
  }

  lapse(now: number): void {
    const lapsed = this.having("in-flight").filter(({ dueAt }) => dueAt <= now);
    const suspects = lapsed.length === 1 ? lapsed : lapsed.filter(({ isSuspect }) => isSuspect);
    if (suspects[0] && !suspects[1]) suspects[0].goesAlone = true;
    for (const copy of lapsed) this.retry(copy, now, true);
    if (lapsed.length > 0) this.window = 1;
    if (lapsed.length === 1 && !this.inOrder) this.lostAlone.push(...lapsed);
  }

  /** Each answer that a receive may give. There is only one unless a lease has lapsed. */
  answers(max: number, now: number): { copies: ModelCopy[]; isProbe?: true }[] {
    const ready = this.next(STEP_ROWS + max, now);
    const inFlight = this.having("in-flight");
    const suspectsOut = inFlight.filter(({ isSuspect }) => isSuspect).length;
    const alikeFrom = (index: number): ModelCopy[] => {
      const some = ready.slice(index, index + max);
      const end = some.findIndex(({ isSuspect }) => !isSuspect !== !some[0]?.isSuspect);
      return end === -1 ? some : some.slice(0, end);
    };
    const suspectsFrom = (index: number): ModelCopy[][] =>
      alikeFrom(index)
        .slice(0, Math.max(this.window - suspectsOut, 0))
        .map((_, last, all) => all.slice(0, last + 1));

    const answers = ready[0]?.isSuspect ? suspectsFrom(0) : [alikeFrom(0)];
    // Only while a suspect is out may others pass those that wait.
    if (ready[0]?.isSuspect && suspectsOut > 0)
      for (const [index, { isSuspect }] of ready.entries()) {
        if (!isSuspect) {
          answers.push(alikeFrom(index));
          break;
        }
        if (ready[index - 1]?.goesAlone) answers.push(...suspectsFrom(index));
      }
    const mustDrain = ready[0]?.goesAlone || this.lostAlone.length > 0;
    const isAllSuspect = ready.every(({ isSuspect }) => isSuspect);
    // The model has one consumer, which is given nothing beside a message that goes alone.
    const isHeldAlone = inFlight.some(({ goesAlone }) => goesAlone);
    if ((inFlight.length > 0 && mustDrain) || (suspectsOut > 0 && isAllSuspect) || isHeldAlone)
      answers.push([]);
    const probes = this.lostAlone.flatMap(
      (lost) => ready.find((copy) => inDeliveryOrder(copy, lost) > 0) ?? ready.slice(0, 1),
    );
    return [
      ...answers.map((copies) => ({ copies })),
      ...probes.map((copy) => ({ copies: [copy], isProbe: true as const })),
    ];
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
