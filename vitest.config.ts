import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";
import { QUICK_PROJECTS } from "./scripts/steps/tests.js";
import { isForEachStore, KINDS, testFiles } from "./scripts/test-files.ts";

type Project = TestProjectInlineConfiguration["test"];

const FILES = testFiles();
const filesOf = (kind: RegExp): string[] => FILES.filter((path) => kind.test(path));

const COMMON: Project = {
  // Loading the modules anew for each file would take a third of the time, and no test replaces one.
  isolate: false,
  // Tests start real servers, on machines that may be busy.
  testTimeout: 30_000,
  hookTimeout: 30_000,
  expect: { poll: { timeout: 15_000, interval: 20 } },
};

export const PROJECTS: Record<string, Project> = {
  sqlite: { include: filesOf(KINDS.plain) },
  components: {
    include: filesOf(KINDS.components),
    environment: "jsdom",
    // Each is a whole journey, drawn by the slow development build of React.
    testTimeout: 90_000,
    setupFiles: ["apps/console/src/testing/setup.ts"],
  },
  postgres: {
    include: FILES.filter(isForEachStore),
    env: { RESPOOL_TEST_STORES: "PostgreSQL" },
    globalSetup: ["packages/testing/src/shared-postgres.ts"],
  },
  full: {
    include: filesOf(KINDS.full),
    env: { RESPOOL_TEST_STORES: "SQLite PostgreSQL" },
    globalSetup: [
      "packages/testing/src/shared-postgres.ts",
      "packages/testing/src/brokers/shared-brokers.ts",
    ],
  },
};

const names = process.env.RESPOOL_POSTGRES ? Object.keys(PROJECTS) : QUICK_PROJECTS;
if (names === QUICK_PROJECTS && !process.argv.some((arg) => arg.startsWith("--project")))
  console.error("The tests that need an outside program are left out. `npm run test:full` runs them.");

export default defineConfig({
  test: {
    // The default leaves a core idle, which on two cores is half the machine.
    maxWorkers: "100%",
    globalSetup: ["packages/testing/src/build-command.ts"],
    projects: names.map((name) => ({ test: { name, ...COMMON, ...PROJECTS[name] } })),
  },
});
