// Runs before any package is installed, so this file and those it imports use only Node's own modules.
import { installDebianPackages } from "./steps/debian.js";
import { runDevServers } from "./steps/dev-servers.js";
import { gitInstallProblem } from "./steps/git-install.js";
import { installPackages } from "./steps/packages.js";
import { announceMissingPrograms, BROWSER, PROGRAMS, providePrograms } from "./steps/programs.js";
import { run } from "./steps/run.js";
import { playwright, QUICK_PROJECTS, REST_PROJECTS, vitest } from "./steps/tests.js";
import { build, lint, typecheck } from "./steps/tools.js";

/**
 * @typedef {object} Task
 * @property {(args: string[], paths: import("./steps/tests.js").Paths) => void} run
 * @property {typeof PROGRAMS} [programs] The outside programs that it needs.
 * @property {string} [leavesOut] Said when it has passed.
 */

/** @type {Task["run"]} */
function quickTests(_, paths) {
  lint();
  typecheck();
  build();
  vitest(QUICK_PROJECTS);
  playwright(["--project=main"], paths);
}

/** @type {Task["run"]} */
function restOfTests(_, paths) {
  build();
  vitest(REST_PROJECTS, [], paths);
  playwright(["--project=rest"], paths);
}

/** @type {Record<string, Task>} */
const TASKS = {
  build: { run: build },
  lint: { run: lint },
  typecheck: { run: typecheck },
  dev: { run: runDevServers },
  test: {
    run: quickTests,
    programs: [BROWSER],
    leavesOut:
      "PostgreSQL, other brokers, nginx, outside clients, kills and the tour of every screen. `npm run test:full` adds them.",
  },
  "test:rest": { run: restOfTests, programs: PROGRAMS, leavesOut: "all that `npm test` runs." },
  "test:full": {
    run(args, paths) {
      quickTests(args, paths);
      restOfTests(args, paths);
    },
    programs: PROGRAMS,
  },
  "test:unit": {
    run: (args) => vitest(QUICK_PROJECTS, args),
    leavesOut: "lint, types and the browser, which `npm test` adds, and what only `npm run test:full` runs.",
  },
  "test:e2e": {
    run(args, paths) {
      build();
      playwright(args, paths);
    },
    programs: PROGRAMS,
    leavesOut: "every test that needs no browser.",
  },
  bench: {
    run(args, paths) {
      build();
      run("tsx", ["bench/main.ts", ...args], paths);
    },
    programs: PROGRAMS,
  },
  torture: {
    run(args, paths) {
      build();
      run("tsx", ["torture/main.ts", ...args], paths);
    },
    programs: PROGRAMS,
  },
};

/** @param {string} message @returns {never} */
function fail(message) {
  console.error(message);
  process.exit(1);
}

const [name = "", ...args] = process.argv.slice(2);
const task = TASKS[name] ?? fail(`Name one of these tasks: ${Object.keys(TASKS).join(", ")}`);
const problem = gitInstallProblem(process.env);
if (problem) fail(problem);

const { programs = [] } = task;
const debianPackages = announceMissingPrograms(programs);
const packagesInstalled = installPackages();
// SQLite compiles on one core, which leaves the other to apt. If Debian lacks one, each is tried by itself below.
if (debianPackages.length > 0) installDebianPackages(debianPackages);
await packagesInstalled;
const { paths, missing } = await providePrograms(programs);
if (missing.length > 0) fail([...missing, "`npm run test:unit` needs no outside program."].join("\n"));

task.run(args, paths);
if (task.leavesOut) console.log(`Left out: ${task.leavesOut}`);
