import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./steps/run.js";

const manifestIn = (folder: string) => JSON.parse(readFileSync(join(ROOT, folder, "package.json"), "utf8"));
const { dependencies } = manifestIn(".");

test("the package asks for what its parts run on, in the same versions", () => {
  const parts = [
    "apps/cli",
    "apps/bff",
    ...readdirSync(join(ROOT, "packages")).map((name) => `packages/${name}`),
  ];
  const needed = parts
    .flatMap((part) => Object.entries(manifestIn(part).dependencies ?? {}))
    .filter(([name]) => !name.startsWith("@respool/"));

  expect(new Set(needed.map(String))).toEqual(new Set(Object.entries(dependencies).map(String)));
});
