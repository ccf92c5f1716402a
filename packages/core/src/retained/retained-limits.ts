import { MB, Refusal } from "@respool/contracts";
import { sizeInWords } from "../spool/publication-limits.ts";

export interface RetainedTotals {
  messages: number;
  bytes: number;
}

/** For each workspace. */
export const MOST_RETAINED: RetainedTotals = { messages: 100_000, bytes: 256 * MB };

export function validateRetainedTotals({ messages, bytes }: RetainedTotals): Refusal | null {
  if (messages <= MOST_RETAINED.messages && bytes <= MOST_RETAINED.bytes) return null;
  return new Refusal(
    "spool-full",
    `A workspace retains at most ${MOST_RETAINED.messages} messages and ${sizeInWords(MOST_RETAINED.bytes)}. Nothing was stored. Clear a topic by retaining an empty message on it.`,
  );
}
