import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { errorTemplate } from "./error-template.ts";

/** Errors from real programs; model-labelled, by the generator that provoked each error. */
type Row = { readonly label: string; readonly error: string };

const rows = readFileSync(new URL("./labelled-errors.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line) as Row);

function groupsWith(prefix: string): string[][] {
  const groups = new Map<string, string[]>();
  for (const { label, error } of rows) {
    const template = errorTemplate(prefix + error);
    groups.set(template, [...(groups.get(template) ?? []), label]);
  }
  return [...groups.values()];
}

function isExactlyOneLabel(group: readonly string[]): boolean {
  return new Set(group).size === 1 && group.length === rows.filter((row) => row.label === group[0]).length;
}

test.each(["", "HTTP 500: "])("no two labels share a template, with the prefix %j", (prefix) => {
  expect(groupsWith(prefix).filter((group) => new Set(group).size > 1)).toEqual([]);
});

test.each(["", "HTTP 500: "])("grouping accuracy is 1.00, with the prefix %j", (prefix) => {
  const rightRows = groupsWith(prefix).filter(isExactlyOneLabel).flat();
  expect(rightRows.length / rows.length).toBe(1);
});
