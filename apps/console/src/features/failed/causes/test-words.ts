import type { CauseTest } from "@respool/contracts";
import { HINDRANCE_WORDS } from "@respool/contracts";
import { formatCount } from "../../../ui/figures.ts";

const TEST_HEADLINES: Record<CauseTest["state"], string> = {
  waiting: "The test message is waiting",
  delivered: "The test message was delivered",
  "failed-again": "The test message failed again",
};

export const WAITING_FOR: Record<NonNullable<CauseTest["waitingFor"]>, string> = {
  pause: "for the emergency pause to end",
  hold: "for the hold on this queue to be lifted",
  "output-down": "for the output, which is down",
  retry: "for its next attempt",
  consumer: "for a consumer to take it",
  answer: "for the destination’s answer",
  return: "to see whether it comes back",
  ...HINDRANCE_WORDS,
};

export function headlineOf({ state, sentToSource, unsent, cameBackLate }: CauseTest): string {
  if (unsent) return "The test message could not be sent";
  if (cameBackLate) return "The test message failed again, after its watch had ended,";
  if (!sentToSource || state === "failed-again") return TEST_HEADLINES[state];
  return state === "waiting"
    ? "The test message was sent. Waiting"
    : "The test message was sent, and has not come back";
}

export function growthOf({ grewBy }: CauseTest): string {
  return grewBy === 0
    ? "The cause has not grown since."
    : `The cause has grown by ${formatCount(grewBy)} since.`;
}

export function spokenTest(test: CauseTest): string {
  const wait = test.waitingFor ? ` ${WAITING_FOR[test.waitingFor]}` : "";
  return `${headlineOf(test)}${wait}. ${growthOf(test)}`;
}
