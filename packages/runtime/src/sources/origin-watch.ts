import type { WatchHindrance } from "@respool/contracts";
import type { OriginState, WatchEnd, WatchedOrigin } from "@respool/core";

interface Batch {
  through: number;
  /** At most this many messages must leave the origin before all of the batch have. */
  ahead: number;
  takenAt: number | null;
}

/** Follows messages through their origin, by how many wait there. Their watch runs from when a consumer has them. */
export class OriginWatch {
  #batches: Batch[] = [];
  #seen: OriginState = { consumers: null, waiting: null };

  /** `state` must have been asked for after `watched` was read. */
  observe({ lastMark, lastSentAt }: WatchedOrigin, state: OriginState, now: number): void {
    const waiting = state.waiting ?? 0;
    const left = Math.max((this.#seen.waiting ?? 0) - waiting, 0);
    // What a consumer held when it went away is in the queue again.
    const isUnconsumed = state.consumers === 0 && state.waiting !== 0;
    this.#seen = state;
    for (const batch of this.#batches) {
      batch.ahead = isUnconsumed ? waiting : Math.min(batch.ahead - left, waiting);
      batch.takenAt = isUnconsumed || batch.ahead > 0 ? null : (batch.takenAt ?? now);
    }
    if (lastMark > (this.#batches.at(-1)?.through ?? 0)) {
      const takenAt = isUnconsumed || waiting > 0 ? null : lastSentAt;
      this.#batches.push({ through: lastMark, ahead: waiting, takenAt });
    }
  }

  get hindrance(): WatchHindrance | null {
    if (this.#batches[0]?.takenAt !== null) return null;
    return this.#seen.consumers === 0 ? "origin-consumer" : "origin-backlog";
  }

  /** The watches that run, the first to end first. None began before returns could be seen. */
  running(drainingSince: number): WatchEnd[] {
    return this.#batches.flatMap(({ through, takenAt }) =>
      takenAt === null ? [] : { through, from: Math.max(takenAt, drainingSince) },
    );
  }

  forget({ through }: WatchEnd): void {
    this.#batches = this.#batches.filter((batch) => batch.through > through);
  }
}
