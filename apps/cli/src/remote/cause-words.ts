import type { CauseTest, Kind } from "@respool/contracts";
import { HINDRANCE_WORDS } from "@respool/contracts";

export const KIND_WORDS: Readonly<Record<Kind, string>> = {
  "fix-first": "Fix first, then replay",
  "can-replay": "Can replay now",
  "needs-acknowledgement": "Needs acknowledgement",
};

const WAITING_FOR: Record<NonNullable<CauseTest["waitingFor"]>, string> = {
  pause: "until the emergency pause ends",
  hold: "until the queue is resumed",
  "output-down": "for the output, which is down",
  retry: "for its next attempt",
  consumer: "for a consumer to take it",
  answer: "for the destination's answer",
  return: "to see whether it comes back",
  ...HINDRANCE_WORDS,
};

export function outcomeOf({
  state,
  error,
  waitingFor,
  sentToSource,
  unsent,
  cameBackLate,
}: CauseTest): string {
  if (state === "delivered")
    return sentToSource
      ? "The test message was sent, and has not come back."
      : "The test message was delivered.";
  const failed = unsent ? "could not be sent" : `failed again${cameBackLate ? " after its watch" : ""}`;
  if (state === "failed-again") return `The test message ${failed}${error ? `: ${error}` : "."}`;
  return `The test message ${sentToSource ? "was sent, and " : ""}waits ${WAITING_FOR[waitingFor ?? "answer"]}.${error ? ` Its last error: ${error}` : ""}`;
}
