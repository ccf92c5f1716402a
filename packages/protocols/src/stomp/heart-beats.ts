import { Refusal } from "@respool/contracts";
import { invalid } from "@respool/core";
import type { Clock } from "@respool/runtime";
import type { Wire } from "../wire/wire.ts";

const SHORTEST_MS = 100;
/** "Heart-beating" asks for a margin. Counting checks, not time, spares clients when this process stalls. */
const SILENT_CHECKS = 2;
/** A timer fires late, and a beat must not. */
const EARLY = 0.8;
const BEAT = Buffer.from("\n");

/** 0 means none. */
interface BeatIntervals {
  sendMs: number;
  expectMs: number;
}

/** "Heart-beating": the client says what it can send, then what it wants. It gets its way. */
export function agreeOnBeats(header = "0,0"): BeatIntervals {
  const [, sends, wants] = /^(\d{1,10}) *, *(\d{1,10})$/.exec(header) ?? [];
  if (!sends || !wants) throw invalid("heart-beat", "must be two numbers of milliseconds, as in 10000,10000");
  const agreed = (ms: number): number => ms && Math.max(ms, SHORTEST_MS);
  return { sendMs: agreed(Number(wants)), expectMs: agreed(Number(sends)) };
}

function repeat(clock: Clock, everyMs: number, work: () => void): () => void {
  const tick = (): void => {
    cancel = clock.after(everyMs, tick);
    work();
  };
  let cancel = clock.after(everyMs, tick);
  return () => cancel();
}

export class HeartBeats {
  readonly #cancels: (() => void)[] = [];
  #silentChecks = 0;

  constructor(
    { sendMs, expectMs }: BeatIntervals,
    wire: Pick<Wire, "write" | "isPaused">,
    clock: Clock,
    onSilence: (why: Refusal) => void,
  ) {
    if (sendMs > 0) this.#cancels.push(repeat(clock, Math.floor(sendMs * EARLY), () => wire.write(BEAT)));
    if (expectMs === 0) return;
    const check = (): void => {
      this.#silentChecks = wire.isPaused ? 0 : this.#silentChecks + 1;
      if (this.#silentChecks <= SILENT_CHECKS) return;
      const words = `No heart-beat came for ${SILENT_CHECKS * expectMs} ms, and one was due every ${expectMs} ms.`;
      onSilence(new Refusal("disconnected", words));
    };
    this.#cancels.push(repeat(clock, expectMs, check));
  }

  /** Any byte counts. */
  heard(): void {
    this.#silentChecks = 0;
  }

  stop(): void {
    for (const cancel of this.#cancels) cancel();
  }
}
