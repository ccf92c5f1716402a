import type { Job, WatchHindrance } from "@respool/contracts";

/** Each completes "It is waiting …". */
export const HINDRANCE_WORDS: Record<WatchHindrance, string> = {
  "origin-consumer": "for a consumer: the queue in the other broker has none",
  "origin-backlog": "for the other broker’s consumers to get that far",
  "origin-hidden": "for the other broker to show the queue: Respool’s user may need the right to read it",
  "draining-off": "for draining to be turned on: until then no return can be seen",
  "source-down": "for the source, which is not connected: until then no return can be seen",
  "source-room":
    "for room in the spool, as no return can be seen without it: raise the quota, or discard sent copies",
  "source-backlog": "for the dead-letter queue to be drained, as a return may be in it",
};

export function hindranceOf({ waitingFor }: Job): string | undefined {
  return Object.entries(HINDRANCE_WORDS).find(([what]) => what === waitingFor?.what)?.[1];
}
