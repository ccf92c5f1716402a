import { expect, test } from "vitest";
import { csvCell } from "./csv.ts";

test.each([
  ["=1+1", `"'=1+1"`],
  ["+1", `"'+1"`],
  ["-1", `"'-1"`],
  ["@SUM(A1)", `"'@SUM(A1)"`],
  ["＝1", `"'＝1"`],
  ["  =1", `"'  =1"`],
  ["\t=1", `"\t'=1"`],
  ["\0=1", `"\uFFFD=1"`],
  ["a;=1\r\n=2", `"a;'=1\r\n'=2"`],
  ['a;"=1', `"a;'""=1"`],
  ['a,"b" = c-d', `"a,""b"" = c-d"`],
  [null, `""`],
  [{ a: "b" }, `"{""a"":""b""}"`],
])("the cell for %j is %j", (value, cell) => expect(csvCell(value)).toBe(cell));

test("a cell that Excel would spill is cut, and says so", () => {
  expect(csvCell("x".repeat(40_000))).toBe(`"${"x".repeat(32_000)}… [cut]"`);
});
