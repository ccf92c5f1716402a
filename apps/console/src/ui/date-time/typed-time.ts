import { CalendarDateTime } from "@internationalized/date";

export const PARTS = [
  { name: "year", before: "", blank: "yyyy", min: 1_000, max: 9_999 },
  { name: "month", before: "-", blank: "mm", min: 1, max: 12 },
  { name: "day", before: "-", blank: "dd", min: 1, max: 31 },
  { name: "hour", before: ", ", blank: "00", min: 0, max: 23 },
  { name: "minute", before: ":", blank: "00", min: 0, max: 59 },
  { name: "second", before: ":", blank: "00", min: 0, max: 59 },
] as const;

/** The digits of each of `PARTS`, exactly as they were typed. */
export type Digits = readonly string[];

export interface Typing {
  digits: Digits;
  /** The part that the next digit goes to. Past the last one come fractions of a second. */
  index: number;
  /** The next digit replaces the part, and is not added to it. */
  isFresh: boolean;
  /** Such as the "p" of "pm", which would change what the digits mean. */
  hasStrayText?: boolean;
}

export type TimeReading = { wall: CalendarDateTime | null } | { fault: string; isUnfinished: boolean };

export function digitsOf(wall: CalendarDateTime | null): Digits {
  return PARTS.map(({ name }) => (wall ? String(wall[name]).padStart(2, "0") : ""));
}

function typeCharacter(typing: Typing, character: string): Typing {
  const { digits, index, isFresh } = typing;
  const width = PARTS[index]?.blank.length;
  const isLast = index >= PARTS.length - 1;
  if (/\d/.test(character)) {
    if (width === undefined) return typing;
    const part = (isFresh ? "" : digits[index]) + character;
    const isFull = part.length >= width;
    const next = isFull && !isLast ? index + 1 : index;
    return { digits: digits.with(index, part), index: next, isFresh: isFull, hasStrayText: false };
  }
  if (isLast && /[.,\s]/.test(character)) return { ...typing, index: PARTS.length };
  if (!/[-/.,:T\s]/.test(character) || (isLast && character === "-"))
    return { ...typing, index: isLast ? PARTS.length : index, hasStrayText: true };
  return isFresh || isLast ? typing : { ...typing, index: index + 1, isFresh: true };
}

/** A full part, or a separator after a shorter one, leads to the next. No digit is changed to make it fit. */
export function typeText(typing: Typing, text: string): Typing {
  return [...text].reduce(typeCharacter, typing);
}

/** A part of the time that is left blank counts as zero. */
export function readTime({ digits, hasStrayText }: Pick<Typing, "digits" | "hasStrayText">): TimeReading {
  const wrong = (fault: string): TimeReading => ({ fault, isUnfinished: false });
  if (hasStrayText) return wrong("Enter digits only: the 24-hour clock, in the time zone shown.");
  if (digits.every((part) => part === "")) return { wall: null };
  const [year = 0, month = 0, day = 0, hour, minute, second] = digits.map(Number);
  if (year < PARTS[0].min) return { fault: "Enter the year, in four digits.", isUnfinished: true };
  for (const [index, { name, min, max }] of PARTS.entries()) {
    const part = digits[index] ?? "";
    if (min > 0 && (part === "" || part === "0")) return { fault: `Enter the ${name}.`, isUnfinished: true };
    if (Number(part) < min || Number(part) > max) return wrong(`There is no ${name} ${part}.`);
  }
  const wall = new CalendarDateTime(year, month, day, hour, minute, second);
  return wall.day === day ? { wall } : wrong(`There is no day ${day}: that month has ${wall.day} days.`);
}
