import { KB } from "@respool/contracts";
import type { Settlement } from "./delivery-store.ts";

/** Grouping takes up to a microsecond for each character. */
const MOST_ERROR_CHARS = 128 * KB;

function errorChars(settlement: Settlement): number {
  if ("loss" in settlement) return 0;
  const end = "answer" in settlement ? settlement.answer : settlement.outcome;
  return "error" in end ? (end.error?.length ?? 0) : 0;
}

/** A commit can end only between operations, so hundreds of long errors in one would hold up all other work. */
export function settlementParts(settlements: readonly Settlement[]): (readonly Settlement[])[] {
  const parts: Settlement[][] = [];
  let from = 0;
  let chars = 0;
  for (const [index, settlement] of settlements.entries()) {
    if (chars >= MOST_ERROR_CHARS) {
      parts.push(settlements.slice(from, index));
      [from, chars] = [index, 0];
    }
    chars += errorChars(settlement);
  }
  return from === 0 ? [settlements] : [...parts, settlements.slice(from)];
}
