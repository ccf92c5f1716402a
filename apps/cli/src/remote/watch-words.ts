import type { WatchHindrance } from "@respool/contracts";

/** Each completes "It waits …". */
export const HINDRANCE_WORDS: Record<WatchHindrance, string> = {
  "origin-consumer": "for a consumer: its queue in the other broker has none",
  "origin-backlog": "for the other broker's consumers, which have not reached it yet",
  "origin-hidden": "for the other broker to show its queue: Respool's user may need the right to read it",
  "draining-off": "for draining to be turned on: until then no return can be seen",
  "source-down": "for the source, which is not connected: until then no return can be seen",
  "source-room":
    "for room in the spool, as no return can be seen without it: raise the quota, or discard sent copies",
  "source-backlog": "for the dead-letter queue to be drained, as a return may be in it",
};

export function isHindrance(what: string | undefined): what is WatchHindrance {
  return what !== undefined && what in HINDRANCE_WORDS;
}
