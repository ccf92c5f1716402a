import { lastNote, withNote } from "../failures/timeline.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import type { Entry } from "./entry.ts";

// What an output must remember of a message's earlier sends. It is kept in the copy's history, and so outlasts a failure.

/** The destination may have acted on this idempotency key, or be acting on it still. */
export function wasUnanswered({ history, generation }: Entry): boolean {
  return lastNote(history, "unanswered")?.value === generation;
}

export function notedUnanswered(entry: Entry, now: number): Entry {
  if (wasUnanswered(entry)) return entry;
  return {
    ...entry,
    history: withNote(entry.history, { at: now, note: "unanswered", value: entry.generation }),
  };
}

/** For an attempt that ended with no answer from an output, as when its process stopped or died. */
export function cutShort({ config }: QueueRecord, entry: Entry, now: number): Entry {
  return config.output ? notedUnanswered(entry, now) : entry;
}

export function wasOvertaken({ history, mark }: Entry): boolean {
  return lastNote(history, "overtaken")?.value === mark;
}

export function notedOvertaken(entry: Entry, now: number): Entry {
  return { ...entry, history: withNote(entry.history, { at: now, note: "overtaken", value: entry.mark }) };
}

/** Since it last entered its queue. */
export function timesThrottled({ history, enteredAt }: Entry): number {
  const note = lastNote(history, "throttled");
  return note && note.at >= enteredAt ? note.value : 0;
}

export function notedThrottled(entry: Entry, now: number): Entry {
  const value = timesThrottled(entry) + 1;
  return { ...entry, history: withNote(entry.history, { at: now, note: "throttled", value }) };
}
