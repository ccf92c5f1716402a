import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ROOT, TOOL_ENV } from "./steps/run.js";

/** Lints one file in a scratch project that has this project's rules. */
function lint(
  path: string,
  source: string,
  others: Record<string, string> = {},
): { status: number | null; report: string } {
  const cwd = mkdtempSync(join(tmpdir(), "respool-lint-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const kept of ["biome.json", ".gitignore", "scripts"]) {
    cpSync(join(ROOT, kept), join(cwd, kept), { recursive: true });
  }
  mkdirSync(dirname(join(cwd, path)), { recursive: true });
  for (const [file, text] of Object.entries({ [path]: source, ...others }))
    writeFileSync(join(cwd, file), text);
  const args = ["lint", "--error-on-warnings", "--colors=off", path];
  const { status, stderr } = spawnSync("biome", args, { cwd, env: TOOL_ENV, encoding: "utf8" });
  return { status, report: stderr };
}

const FEATURE = "apps/console/src/features/queues";

test.each([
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
  const { status, report } = lint(path, source);
  expect(report.split("\n").filter((line) => line.includes(message))).toHaveLength(3);
  expect(status).toBe(1);
});

test.each([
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
  expect(lint(path, `export * from "${imported}";`)).toMatchObject({ status: 0 });
});

test.each([
  ["a.test.ts", "export const a: any = 1;", "noExplicitAny"],
  ["a.test.ts", 'import { z } from "zod";', "noUnusedImports"],
  ["a.test.ts", "const a = 1;\nexport {};", "noUnusedVariables"],
  ["a.ts", "export async function a<T>(b: T) { return b; }", "states its return type"],
  ["camelCase.ts", "export {};", "useFilenamingConvention"],
  ["a.ts", "export function a() { return 1; }", "states its return type"],
  ["a.ts", "export const a = () => 1;", "states its return type"],
  ["a.ts", "setTimeout(console.log, 1);", "has no timer"],
])("%s with `%s` breaks %s", (name, source, rule) => {
  expect(lint(`packages/core/src/${name}`, source).report).toContain(rule);
});

test("two files may not import each other, even for types", () => {
  const b = { "packages/core/src/b.ts": 'import type { A } from "./a.ts";\nexport type B = { a: A };' };
  const a = 'import type { B } from "./b.ts";\nexport type A = { b: B };';
  expect(lint("packages/core/src/a.ts", a, b).report).toContain("noImportCycles");
});

test("what is annotated, local or a schema needs no more types", () => {
  const source = `import { z } from "zod";
    function local() { return 1; }
    export const schema = z.string().refine((text) => text !== "");
    export const typed: () => number = () => local();
    export const arrow = (): number => 1;
    export function declared(): number { return 1; }`;
  expect(lint("packages/core/src/a.ts", source)).toMatchObject({ status: 0 });
});
