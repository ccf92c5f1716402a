import { expect, test } from "vitest";
import { zonedTime } from "./fields.ts";

test.each([
  "2026-03-01T08:00:00Z",
  "2026-03-01 08:00:00Z",
  " 2026-03-01t08:00z ",
  "2026-03-01T09:00:00+0100",
  "2026-03-01 09:00:00.000000+01",
  "2026-03-01 02:30:00,000 -05:30",
  "2026-03-01T09:00:00 01:00",
  "2026-03-01 8:00:00 UTC",
  "2026-03-01 09:00:00 GMT+0100",
  "2026-03-01 09:00:00 +0100 CET",
  "2026-03-01T09:00+01:00[Europe/Berlin]",
  "2026/03/01 08:00:00Z",
  "20260301T080000Z",
  "Sun, 01 Mar 2026 08:00:00 GMT",
])("%j is read", (text) => {
  expect(Date.parse(zonedTime.parse(text))).toBe(Date.UTC(2026, 2, 1, 8));
});

test.each([
  "2026-03-01 08:00:00",
  "2026-03-01",
  "01/03/2026 08:00Z",
  "01032026 08:00Z",
  "2026-02-30 08:00Z",
  "2026-03-01 25:00Z",
  "2026-03-01 08:00 CST",
  "2026-03-01 08:00+2500",
  "1 Mai 2026 08:00Z",
  "1772352000",
])("%j is refused, and not guessed at", (text) => {
  expect(zonedTime.safeParse(text).error?.issues[0]?.message).toContain("with its zone");
});
