import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // The default leaves a core idle, which on two cores is half the machine.
    maxWorkers: "100%",
    // Loading the modules anew for each file would take a third of the time, and no test replaces one.
    isolate: false,
    // Tests flush to real disks and start real servers, on machines that may be busy.
    testTimeout: 30_000,
    hookTimeout: 30_000,
    projects: [
      {
        extends: true,
        test: {
          name: "sqlite",
          include: ["{apps,packages}/*/src/**/*.test.ts", "{scripts,torture}/**/*.test.ts"],
          exclude: [
            ...(process.env.RESPOOL_POSTGRES ? [] : ["**/*.postgres.test.ts"]),
            ...(process.env.RESPOOL_RABBITMQ && process.env.RESPOOL_ACTIVEMQ ? [] : ["**/*.brokers.test.ts"]),
          ],
          globalSetup: [
            "packages/testing/src/build-command.ts",
            "packages/testing/src/shared-postgres.ts",
            "packages/testing/src/brokers/shared-brokers.ts",
          ],
        },
      },
      {
        extends: true,
        test: {
          name: "components",
          include: ["apps/console/src/**/*.test.tsx"],
          environment: "jsdom",
          setupFiles: ["apps/console/src/testing/setup.ts"],
        },
      },
    ],
  },
});
