import type { LogEvent } from "@respool/contracts";
import { counted } from "../../../ui/figures.ts";
import { actionWords } from "../audit/action-words.ts";
import type { Events } from "../queries.ts";
import { lookOf } from "./event-looks.ts";

export function textOf({ event, text }: LogEvent): string {
  return event === "action" ? text.replace(/^\S+/, actionWords) : text;
}

export function sentenceOf({
  items,
  enabled,
  filter,
  nextCursor,
}: Omit<Events, "process">): [main: string, aside?: string] {
  if (!enabled) return ["The event log is switched off."];
  const last = items.at(-1);
  const isNarrowed = (filter.queue ?? filter.level) !== undefined;
  if (filter.messageId !== undefined) {
    if (!last)
      return [isNarrowed ? "No step of this message matches." : "This message is not in the event log."];
    return [
      `${counted(items.length, "step")} of this message${isNarrowed ? " shown" : ""}.`,
      `The last: ${lookOf(last)[0].toLowerCase()}.`,
    ];
  }
  if (!last) return [isNarrowed || filter.cursor ? "No event matches." : "No events yet."];
  const events = counted(items.length, isNarrowed ? "matching event" : "event");
  const warnings = items.filter(({ level }) => level === "warn").length;
  const main = filter.cursor
    ? `${events} from earlier.`
    : nextCursor
      ? `The latest ${events}.`
      : `${events}.`;
  if (filter.level === "warn") return [main];
  return [main, warnings === 0 ? "No warnings." : `${counted(warnings, "is a warning", "are warnings")}.`];
}

export function spreadOf({ answered, nodes }: NonNullable<Events["spread"]>): string {
  return answered === nodes
    ? "From every node, each by its own clock"
    : `From ${answered} of ${nodes} nodes. Steps on a node that does not answer are missing.`;
}

/** The id comes from the address, so the shell must take it as text whatever it holds. */
export function grepFor(messageId: string, file: string): string {
  return `grep -hF -e '${messageId.replaceAll("'", "'\\''")}' ${file}* | sort`;
}
