import { expect, test } from "vitest";
import { listFault } from "./topic-lines.ts";

test.each(["orders/>, billing/>", "orders/#,billing", "orders/new, billing/new"])("%j is a list", (line) => {
  expect(listFault(["fine/>", line])).toContain(line);
});

test("a level may have a comma", () => {
  expect(listFault(["people/Doe, Jane", "at/52.5,13.4/>"])).toBeUndefined();
});
