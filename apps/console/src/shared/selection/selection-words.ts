import type { SelectionResult } from "@respool/contracts";
import { counted, formatCount } from "../../ui/figures.ts";

export const COMMANDS = { replayed: "Replay", resubmitted: "Resubmit", discarded: "Discard" } as const;
export type Verb = keyof typeof COMMANDS;
/** A failure is replayed, and a message in Overflow is resubmitted. */
export type Sending = Exclude<Verb, "discarded">;

type SkipCode = SelectionResult["skipped"][number]["code"];

const WHY_NOT: Record<SkipCode, string> = {
  "not-found": "already replayed or discarded, perhaps by someone else",
  stale: "past the expiry or freshness, which needs your acknowledgement",
  "queue-gone": "the queue was deleted, so another must be chosen",
  "queue-full": "the queue has no room yet",
  "replay-running": "the queue is replaying the log",
  damaged: "the stored body is damaged",
  "too-large": "larger than the queue’s whole limit",
  "origin-unknown": "no origin queue is named, so one must be set in the queue’s output",
  "not-waiting": "no longer waiting",
};

export function reportOf(verb: Verb, { done, skipped }: SelectionResult): string {
  const counts = new Map<SkipCode, number>();
  for (const { code } of skipped) counts.set(code, (counts.get(code) ?? 0) + 1);
  const refusals = [...counts].map(
    ([code, count]) => `${formatCount(count)} ${count === 1 ? "was" : "were"} not ${verb}: ${WHY_NOT[code]}.`,
  );
  const success = `${counted(done, "message")} ${verb === "replayed" ? "sent back for delivery" : verb}.`;
  return (done > 0 ? [success, ...refusals] : refusals).join(" ");
}
