import { expect, test } from "vitest";
import browserConfig from "../playwright.config.ts";
import { PROJECTS } from "../vitest.config.ts";
import { QUICK_PROJECTS, REST_PROJECTS } from "./steps/tests.js";
import { isForEachStore, KINDS, sourceOf, testFiles } from "./test-files.ts";

const FILES = testFiles();

test("every test file belongs to exactly one tier", () => {
  const kindsOf = (path: string) => Object.values(KINDS).filter((kind) => kind.test(path));

  expect(FILES).toContain("scripts/test-files.test.ts");
  expect(FILES.filter((path) => kindsOf(path).length !== 1)).toEqual([]);
});

test("`npm test` and the rest share out every project and every browser test between them", () => {
  expect([...QUICK_PROJECTS, ...REST_PROJECTS].sort()).toEqual(Object.keys(PROJECTS).sort());
  expect(browserConfig.projects).toEqual([
    { name: "main", grep: /@main/ },
    { name: "rest", grepInvert: /@main/ },
  ]);
});

test("a file that runs on each store has no test that would run twice on one", () => {
  const forNoStore = /^ *test(?!On\(|\.each\((STORES|Object\.keys\(TEST_ENGINES\))\))[.(].*/gm;
  const found = FILES.filter(isForEachStore).flatMap((path) =>
    [...sourceOf(path).matchAll(forNoStore)].map(([line]) => `${path}: ${line}`),
  );

  expect(found, 'Use `testOn("SQLite")` in place of `test`').toEqual([]);
});

test("no test is skipped, but on a system that cannot run it", () => {
  const skip = /\b(test|describe)\.(skip|fixme|todo|only|skipIf|runIf)\b(?!\(IS_LINUX\))/;

  expect(FILES.filter((path) => skip.test(sourceOf(path)))).toEqual([]);
});
