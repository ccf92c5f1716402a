import type { TimelineEvent } from "@respool/contracts";
import { withoutMiddle } from "@respool/grouping";
import { isoTime } from "../time.ts";

// A copy's history is text with one JSON event a line, and travels with it from table to table.

const MOST_EVENTS = 100;
const ERROR_CHARACTERS = 1_000;
const SHORTEST_LINE = '{"at":0,"type":""}';

type StoredEvent = Omit<TimelineEvent, "at" | "error"> & { at: number; error?: string | null };

function linesOf(history: string): string[] {
  return history === "" ? [] : history.split("\n");
}

function shortened(error: string): string {
  const short = withoutMiddle(error, ERROR_CHARACTERS).toWellFormed();
  return error.startsWith(short) ? `${short}…` : short;
}

/** For a step that adds the same event to many histories. */
export function eventAdder(event: StoredEvent): (history: string) => string {
  const { error } = event;
  // A message that a person skips is grouped by this text.
  const short = error && error.length > ERROR_CHARACTERS ? shortened(error) : error;
  const line = JSON.stringify({ ...event, error: short ?? undefined });
  return (history) => {
    if (history === "") return line;
    const mayBeFull = history.length >= MOST_EVENTS * SHORTEST_LINE.length;
    return `${
      mayBeFull
        ? linesOf(history)
            .filter((kept, at, all) => at > all.length - MOST_EVENTS || kept.startsWith(NOTE_START))
            .join("\n")
        : history
    }\n${line}`;
  };
}

export function withEvent(history: string, event: StoredEvent): string {
  return eventAdder(event)(history);
}

/** A line that is for the broker and is not shown. A history has at most one of each kind. */
export interface Note {
  note: "unanswered" | "overtaken" | "throttled";
  at: number;
  value: number;
}

const NOTE_START = '{"note":"';

export function withNote(history: string, { note, at, value }: Note): string {
  const others = linesOf(history).filter((line) => !line.startsWith(NOTE_START + note));
  return [...others, JSON.stringify({ note, at, value })].join("\n");
}

export function lastNote(history: string, note: Note["note"]): Note | null {
  const start = history.lastIndexOf(NOTE_START + note);
  return start < 0 ? null : JSON.parse(history.slice(start, history.indexOf("}", start) + 1));
}

export function eventsOf(history: string): TimelineEvent[] {
  const shown = linesOf(history).filter((line) => !line.startsWith(NOTE_START));
  return shown.map((line) => {
    const event: Omit<TimelineEvent, "at"> & { at: number } = JSON.parse(line);
    return { ...event, at: isoTime(event.at) };
  });
}

/**
 * For a retry whose attempt failed after `now`, by a clock that has since been set back: the same wait, from now.
 * The event moves too, or a second look would shorten the wait again.
 */
export function withRetryFrom<Retry extends { dueAt: number; history: string }>(
  now: number,
  retry: Retry,
): Retry | null {
  const lines = linesOf(retry.history);
  const failed: StoredEvent | null = JSON.parse(lines.pop() ?? "null");
  if (!failed || failed.at <= now) return null;
  const history = withEvent(lines.join("\n"), { ...failed, at: now });
  return { ...retry, dueAt: now + (retry.dueAt - failed.at), history };
}

/** The error of the last attempt, unless the copy has been replayed since. */
export function lastError(history: string): string | null {
  const last = eventsOf(history).at(-1);
  return last?.type === "attempt-failed" ? (last.error ?? null) : null;
}
