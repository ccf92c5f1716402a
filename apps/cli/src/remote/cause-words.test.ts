import stringWidth from "string-width";
import { expect, test } from "vitest";
import { causeBars } from "./cause-words.ts";

const CAUSES = [
  {
    id: "c1",
    count: 1_000,
    kind: "fix-first",
    queue: "orders",
    template: "HTTP 422: column ‹value› does not exist",
  },
  { id: "c22", count: 500, kind: "can-replay", queue: "名前".repeat(30), template: "\x1b[2J" },
  { id: "c3", count: 1, kind: "needs-acknowledgement", queue: "reports", template: "Expired" },
] as const;

test("bars are in proportion, the smallest can be seen, and a narrow terminal cuts the texts", () => {
  expect(causeBars(CAUSES, 50, false).split("\n")).toEqual([
    "c1   1,000  ██████████████  Fix first, then replay",
    "     orders: HTTP 422: column ‹value› does not ex…",
    "",
    "c22    500  ███████         Can replay now",
    "     名前名前名前名…: \\u001b[2J",
    "",
    "c3       1  ▏               Needs acknowledgement",
    "     reports: Expired",
    "",
  ]);
});

test.each([40, 80, 200])("no line is wider than %i columns, also in colour", (width) => {
  const bars = causeBars(CAUSES, width, true);
  expect(bars).toContain("\x1b[31m█");
  expect(Math.max(...bars.split("\n").map((line) => stringWidth(line)))).toBeLessThanOrEqual(width);
});
