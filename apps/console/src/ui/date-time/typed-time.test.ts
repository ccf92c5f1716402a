import { expect, test } from "vitest";
import { digitsOf, readTime, typeText } from "./typed-time.ts";

function read(text: string): string | undefined {
  const blank = { digits: digitsOf(null), index: 0, isFresh: true, hasStrayText: false };
  const reading = readTime(typeText(blank, text));
  return "fault" in reading ? reading.fault : reading.wall?.toString();
}

test.each([
  ["", undefined],
  ["20261130", "2026-11-30T00:00:00"],
  ["2026-11-30 14", "2026-11-30T14:00:00"],
  ["2026-11-30, 14:05", "2026-11-30T14:05:00"],
  ["2026-1-5 9:7:3", "2026-01-05T09:07:03"],
  ["2028-02-29T23:59:58.123", "2028-02-29T23:59:58"],
])("%j is read as %s", (text, time) => expect(read(text)).toBe(time));

test.each([
  ["2026-11-31", "There is no day 31: that month has 30 days."],
  ["2026-02-29", "There is no day 29: that month has 28 days."],
  ["2026-13-01", "There is no month 13."],
  ["2026-11-45", "There is no day 45."],
  ["2026-11-00", "There is no day 00."],
  ["2026-11-30 24:00", "There is no hour 24."],
  ["2026-11-30 10:61", "There is no minute 61."],
  ["2026-11", "Enter the day."],
  ["30.11.2026", "Enter the year, in four digits."],
  ["2026-11-30 3:00 pm", "Enter digits only"],
  ["2026-11-30T10:00:00-05:00", "Enter digits only"],
])("%j is refused: %s", (text, fault) => expect(read(text)).toContain(fault));
