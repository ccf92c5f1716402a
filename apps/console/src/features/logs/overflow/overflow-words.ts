import type { Job, OverflowFilter, OverflowSummary, OverflowWhy } from "@respool/contracts";
import { counted, formatCount } from "../../../ui/figures.ts";

export const WHY_WORDS: Record<OverflowWhy, { label: string; because: string; advice: string }> = {
  "queue-full": {
    label: "Queue was full",
    because: "a queue was full",
    advice: "The queue had no room when this was published. Drain it or raise its limit, then resubmit.",
  },
  "failure-retention": {
    label: "Too many failures",
    because: "a queue had too many failures",
    advice:
      "The queue had more failures than its limit. It still counts in its cause, and is replayed with it; resubmitted before the fault is mended, it will fail again.",
  },
  "damaged-body": {
    label: "Damaged body",
    because: "a body is damaged",
    advice:
      "The stored body no longer has its checksum, so it is never delivered. Download what is left, have it published again, and check the disk.",
  },
  displaced: {
    label: "Displaced by a replay",
    because: "a log replay began",
    advice:
      "It was waiting when a replay from the log began, and that replay would not have brought it back. Resubmit it if it is still wanted.",
  },
  "slow-subscriber": {
    label: "Slow subscriber",
    because: "a subscriber was slow",
    advice:
      "A direct subscriber had too much waiting to take it. It has no queue of its own, so a resubmit needs one.",
  },
};

export function sentenceOf({ count, whys }: OverflowSummary): { sentence: string; aside?: string } {
  const [largest] = whys;
  if (!largest) return { sentence: "Nothing is in Overflow." };
  const share = whys.length === 1 ? "That is" : `For ${formatCount(largest.count)} that is`;
  return {
    sentence: `${counted(count, "message is", "messages are")} set aside in Overflow.`,
    aside: `${share} because ${WHY_WORDS[largest.why].because}.`,
  };
}

export function scopeOf({ queue, why }: OverflowFilter): string {
  const reason = why ? `with the reason “${WHY_WORDS[why].label}”` : "for any reason";
  return `${queue === undefined ? "From anywhere in this workspace" : `From the queue ${queue}`}, ${reason}.`;
}

/** Completes "It is waiting …". */
export function obstacleOf({ waitingFor }: Job): string | undefined {
  switch (waitingFor?.what) {
    case "pause":
      return "for the emergency pause to end";
    case "queue-full":
      return `for room in ${waitingFor.queue}: drain that queue, or raise its limit`;
    case "replay-running":
      return `for the log replay of ${waitingFor.queue} to end`;
    default:
      return undefined;
  }
}
