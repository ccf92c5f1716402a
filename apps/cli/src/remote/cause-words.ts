import type { Cause, CauseTest, Kind } from "@respool/contracts";
import { HINDRANCE_WORDS } from "@respool/contracts";
import { figure } from "../terminal/figures.ts";
import { cut, widest } from "../terminal/table.ts";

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

const LONGEST_BAR = 40;
const SHORTEST_BAR = 4;
const EIGHTHS = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/** Red, green and yellow. */
const COLOURS: Record<Kind, number> = { "fix-first": 31, "can-replay": 32, "needs-acknowledgement": 33 };

type Shown = Pick<Cause, "id" | "count" | "kind" | "queue" | "template">;

/** Two lines a cause: its bar and kind, then its queue and error. */
export function causeBars(causes: readonly Shown[], width: number, hasColours: boolean): string {
  const largest = causes.reduce((most, { count }) => Math.max(most, count), 1);
  const idWidth = widest(causes.map(({ id }) => id));
  const countWidth = figure(largest).length;
  const room = width - idWidth - countWidth - widest(Object.values(KIND_WORDS)) - 6;
  const cells = Math.max(SHORTEST_BAR, Math.min(LONGEST_BAR, room));
  const indent = " ".repeat(idWidth + 2);
  const blocks = causes.map(({ id, count, kind, queue, template }) => {
    const eighths = Math.max(1, Math.round((8 * cells * count) / largest));
    const bar = ("█".repeat(eighths / 8) + EIGHTHS[eighths % 8]).padEnd(cells);
    const shownBar = hasColours ? `\x1b[${COLOURS[kind]}m${bar}\x1b[39m` : bar;
    const head = `${cut(id, idWidth).padEnd(idWidth)}  ${figure(count).padStart(countWidth)}  ${shownBar}  ${KIND_WORDS[kind]}`;
    const rest = width - indent.length;
    return `${head}\n${indent}${cut(`${cut(queue, Math.ceil(rest / 3))}: ${template}`, rest)}\n`;
  });
  return blocks.join("\n");
}
