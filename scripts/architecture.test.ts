import { existsSync, readFileSync } from "node:fs";
import { inCheckout } from "@respool/testing/paths";
import { expect, test } from "vitest";

test("every file through which the manual follows a message exists", () => {
  const page = readFileSync(inCheckout("docs/architecture.md"), "utf8");
  const paths = [...page.matchAll(/^\| \d+ \| `(.+?)`/gm)].map(([, path]) => `packages/${path}`);

  expect(paths.length).toBeGreaterThan(0);
  expect(paths.filter((path) => !existsSync(inCheckout(path)))).toEqual([]);
});
