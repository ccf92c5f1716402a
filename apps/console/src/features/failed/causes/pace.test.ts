import { expect, test } from "vitest";
import { readPace } from "./pace.ts";

test("a pace is read exactly as it was typed", () => {
  expect(readPace("perSecond", " 0.25 ")).toEqual({ value: 0.25 });
  expect(readPace("perSecond", "0,5")).toEqual({ value: 0.5 });
  expect(readPace("perSecond", "")).toEqual({ value: null });
  expect(readPace("stopAfterFailures", "0")).toEqual({ value: 0 });
  expect(readPace("stopAfterFailures", "")).toEqual({ value: 10 });
});

test.each([
  ["perSecond", "1,000", /without commas/],
  ["perSecond", "0", /from 0.1/],
  ["perSecond", "2000000", /to 1000000/],
  ["perSecond", "5/s", /in digits/],
  ["stopAfterFailures", "2.5", /whole number/],
  ["stopAfterFailures", "-1", /in digits/],
] as const)("%s of %j is refused, and not made to fit", (field, text, why) => {
  expect(readPace(field, text)).toEqual({ fault: expect.stringMatching(why) });
});
