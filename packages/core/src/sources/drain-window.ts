import { MB } from "@respool/contracts";
import { WIDEST_WINDOW } from "./source-connector.ts";

/** Until a letter has been seen, the drain starts on little room and is wary with it. */
const UNKNOWN_SIZE = { leastBytes: 16_384, likelyBytes: MB };
/** Those of a wider window may still be on their way when it narrows. */
const MARGIN = 4;

/** With less than `leastBytes` no letter is asked for, and `mostBytes` are enough for the widest window. */
export interface RoomWanted {
  leastBytes: number;
  mostBytes: number;
}

export function roomWanted(letterBytes: number | null): RoomWanted {
  return {
    leastBytes: letterBytes ?? UNKNOWN_SIZE.leastBytes,
    mostBytes: (letterBytes ?? UNKNOWN_SIZE.likelyBytes) * MARGIN * WIDEST_WINDOW,
  };
}

/** In powers of two, as each change costs round trips to the broker. */
export function windowFor(roomBytes: number, letterBytes: number | null): number {
  const fitting = roomBytes / ((letterBytes ?? UNKNOWN_SIZE.likelyBytes) * MARGIN);
  return fitting >= WIDEST_WINDOW ? WIDEST_WINDOW : 2 ** Math.floor(Math.log2(Math.max(fitting, 1)));
}
