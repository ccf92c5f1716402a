import { run } from "./run.js";

/** No package depends on these, so Turborepo cannot tell when their types must be checked again. */
const TOOLING = ["scripts", "packages/testing", "e2e", "bench", "torture"];

/** @param {string} task @param {string[]} args */
function turbo(task, args) {
  run("turbo", ["run", task, "--output-logs=errors-only", ...args]);
}

/** @param {string[]} args */
export function lint(args = []) {
  run("biome", ["check", "--error-on-warnings", ...args]);
}

/** @param {string[]} args */
export function typecheck(args = []) {
  turbo("typecheck", ["--continue", ...args]);
  for (const folder of TOOLING) run("tsc", ["--project", folder]);
}

/** @param {string[]} args */
export function build(args = []) {
  turbo("build", args);
}
