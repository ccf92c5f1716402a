import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { ROOT, TOOL_ENV } from "./steps/run.js";

const samples = new Map<string, string>();
let report: string[] = [];

/** Adds a file to the scratch project, and gives a function for its findings. A path can be used again: `a` is numbered. */
function sample(path: string, source: string): () => string[] {
  const own = path.replace("/a.", `/a${samples.size}.`);
  samples.set(own, source);
  return () => report.filter((finding) => finding.startsWith(own));
}

// One run for all samples, as Biome's start costs more than its work.
beforeAll(() => {
  const cwd = mkdtempSync(join(tmpdir(), "respool-lint-"));
  for (const kept of ["biome.json", ".gitignore", "scripts"]) {
    cpSync(join(ROOT, kept), join(cwd, kept), { recursive: true });
  }
  for (const [path, source] of samples) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), source);
  }
  const args = ["lint", "--error-on-warnings", "--colors=off", "--max-diagnostics=none", ...samples.keys()];
  const { status, stderr } = spawnSync("biome", args, { cwd, env: TOOL_ENV, encoding: "utf8" });
  rmSync(cwd, { recursive: true });
  expect(status).toBe(1);
  // Each begins with its path. Errors and warnings count, as either makes the linter fail.
  report = stderr.split(/^(?=\S)/m).filter((finding) => /^ {2}[×!] /m.test(finding));
});

const FEATURE = "apps/console/src/features/queues";

describe.each([
  ["packages/contracts/src/a.ts", "@respool/core", "no other package"],
  ["packages/core/src/a.ts", "@respool/runtime", "only store, grouping and contracts"],
  ["packages/core/src/a.test.ts", "@respool/runtime", "only store, grouping and contracts"],
  ["packages/core/src/a.ts", "../../store/src/index.ts", "by its name"],
  ["packages/core/src/a.ts", "@respool/testing/rig", "Only tests"],
  ["packages/core/src/a.ts", "./testing/index.ts", "Only tests"],
  ["packages/core/src/a.ts", "express", "no HTTP framework"],
  ["packages/core/src/a.ts", "node:net", "no HTTP framework"],
  ["packages/core/src/a.ts", "pg", "no HTTP framework"],
  ["packages/runtime/src/a.ts", "kysely", "no HTTP framework"],
  ["packages/runtime/src/a.ts", "@respool/protocols", "only core"],
  ["packages/grouping/src/a.ts", "@respool/core", "only contracts"],
  ["packages/store/src/a.ts", "@respool/core", "only contracts"],
  ["apps/bff/src/a.ts", "@respool/store", "only runtime, core"],
  ["apps/console/src/app/a.ts", "@respool/core", "only contracts"],
  ["apps/console/src/app/a.ts", "../../../../packages/core/src/index.ts", "by its name"],
  ["apps/console/src/ui/a.ts", "../features/queues/b.ts", "no feature"],
  [`${FEATURE}/a.ts`, "@respool/core", "only contracts"],
  [`${FEATURE}/a.ts`, "../failed/b.ts", "no other feature"],
  [`${FEATURE}/a.ts`, "../../features/failed/b.ts", "no other feature"],
  [`${FEATURE}/a.ts`, "../../app/b.ts", "no other feature"],
  [`${FEATURE}/form/a.ts`, "../../failed/b.ts", "no other feature"],
  [`${FEATURE}/form/parts/a.ts`, "../../../failed/card/b.ts", "no other feature"],
])("%s may not import %s", (path, imported, message) => {
  const source = `import type { A } from "${imported}";
    export * from "${imported}";
    export const a: Promise<A> = import("${imported}");`;
  const findings = sample(path, source);
  test("in any of three ways", () =>
    expect(findings().filter((line) => line.includes(message))).toHaveLength(3));
});

describe.each([
  ["packages/core/src/a.ts", "@respool/contracts"],
  ["packages/core/src/a.test.ts", "@respool/testing/rig"],
  ["packages/testing/src/a.ts", "@respool/runtime"],
  ["apps/bff/src/a.ts", "@respool/core"],
  ["apps/cli/src/a.ts", "@respool/store"],
  ["apps/console/src/app/a.ts", "../features/queues/b.ts"],
  [`${FEATURE}/a.ts`, "../../ui/b.ts"],
  [`${FEATURE}/form/a.ts`, "../list/b.ts"],
  [`${FEATURE}/form/a.ts`, "../../../api/b.ts"],
])("%s may import %s", (path, imported) => {
  const findings = sample(path, `export * from "${imported}";`);
  test("with no finding", () => expect(findings()).toEqual([]));
});

describe.each([
  ["a.test.ts", "export const a: any = 1;", "noExplicitAny"],
  ["a.test.ts", 'import { z } from "zod";', "noUnusedImports"],
  ["a.test.ts", "const a = 1;\nexport {};", "noUnusedVariables"],
  ["a.ts", "export async function a<T>(b: T) { return b; }", "states its return type"],
  ["camelCase.ts", "export {};", "useFilenamingConvention"],
  ["a.ts", "export function a() { return 1; }", "states its return type"],
  ["a.ts", "export const a = () => 1;", "states its return type"],
  ["a.ts", "setTimeout(console.log, 1);", "has no timer"],
])("%s with `%s` breaks %s", (name, source, rule) => {
  const findings = sample(`packages/core/src/${name}`, source);
  test("and is told so", () => expect(findings().join()).toContain(rule));
});

sample("packages/core/src/egg.ts", 'import type { Hen } from "./hen.ts";\nexport type Egg = { hen: Hen };');
const cycle = sample(
  "packages/core/src/hen.ts",
  'import type { Egg } from "./egg.ts";\nexport type Hen = { egg: Egg };',
);

test("two files may not import each other, even for types", () => {
  expect(cycle().join()).toContain("noImportCycles");
});

const annotated = sample(
  "packages/core/src/a.ts",
  `import { z } from "zod";
    function local() { return 1; }
    export const schema = z.string().refine((text) => text !== "");
    export const typed: () => number = () => local();
    export const arrow = (): number => 1;
    export function declared(): number { return 1; }`,
);

test("what is annotated, local or a schema needs no more types", () => {
  expect(annotated()).toEqual([]);
});
