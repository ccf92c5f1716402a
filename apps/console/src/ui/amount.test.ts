import { expect, test } from "vitest";
import { amountText, readAmount, SIZE, TIME, timeOr, toAmount } from "./amount.ts";

test.each([
  [1, "1 ms"],
  [1_500, "1,500 ms"],
  [1_000, "1 second"],
  [90_000, "90 seconds"],
  [86_400_000, "1 day"],
  [0, "Never"],
])("%i ms reads %s, and is read back the same", (value, text) => {
  const scale = timeOr("Never");
  expect(amountText(value, scale)).toBe(text);
  expect(readAmount(toAmount(value, scale), scale)).toEqual({ value });
});

test("a fraction is exact where the API can hold it", () => {
  expect(readAmount({ text: "1.1", unit: "hours" }, TIME)).toEqual({ value: 3_960_000 });
  expect(readAmount({ text: " .5 ", unit: "MB" }, SIZE)).toEqual({ value: 0.5 });
});

test.each([
  ["0,5", 0.5],
  [",25", 0.25],
  ["0,125", 0.125],
  ["12,5", 12.5],
  ["1024,125", 1024.125],
])("the comma in %j can only be a decimal one", (text, value) => {
  expect(readAmount({ text, unit: "MB" }, SIZE)).toEqual({ value });
});

test.each(["1,000", "250,000", "1,000,000", "1,000.5", "1.000,5"])("%j is not guessed at", (text) => {
  expect(readAmount({ text, unit: "MB" }, SIZE)).toEqual({ fault: expect.stringMatching(/without commas/) });
});

test.each(["", "0", "-1", "1,500", "1e3", "0.5", "ten"])("%j is no time in ms", (text) => {
  expect(readAmount({ text, unit: "ms" }, TIME)).toHaveProperty("fault");
});
