import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const PAGE = new URL("../docs/guarantees.md", import.meta.url);
const NAMED_TEST = /^\|([^|]*)\| \[[^\]]+\]\((\S+)\) \| `(.+)` \|$/;

test("every test that the page of guarantees names is there, and each guarantee has one", () => {
  const rows = readFileSync(PAGE, "utf8")
    .split("\n")
    .filter((line) => line.includes(".test.ts"));
  const labels = rows.map((row) => {
    const [, label = "", path = "", title] =
      NAMED_TEST.exec(row) ?? expect.unreachable(`No title in: ${row}`);
    const source = readFileSync(new URL(path, PAGE), "utf8");
    const isThere = ['"', "`"].some((quote) => source.includes(quote + title + quote));
    expect.soft(isThere, `${path} has no test "${title}". Correct docs/guarantees.md.`).toBe(true);
    return label.trim();
  });

  expect(labels).toEqual(expect.arrayContaining(Array.from({ length: 12 }, (_, index) => `G${index + 1}`)));
});
