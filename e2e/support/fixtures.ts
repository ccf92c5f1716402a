import { test as base, expect, type Page } from "@playwright/test";
import { type ServerOptions, startServer, type TestServer } from "@respool/testing/start-server";
import { type Destination, startDestination } from "./destination.ts";
import { Plant } from "./plant.ts";

interface Fixtures {
  serverOptions: ServerOptions;
  server: TestServer;
  destination: Destination;
  plant: Plant;
  /** Signs in, as the administrator unless a token is given, and opens a path below the default workspace. */
  open: (path?: string, options?: { token?: string; tab?: Page }) => Promise<void>;
}

export const test = base.extend<Fixtures>({
  serverOptions: [{}, { option: true }],

  server: async ({ serverOptions }, use) => {
    const server = await startServer(serverOptions);
    await use(server);
    await server.stop();
  },

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  destination: async ({}, use) => {
    const destination = await startDestination();
    await use(destination);
    await destination.close();
  },

  plant: ({ server, destination }, use) => use(new Plant(server.api, destination)),

  open: ({ page, server }, use) =>
    use(async (path = "failed", { token = server.adminToken, tab = page } = {}) => {
      await tab.request.post(`${server.url}api/v1/session`, { data: { token }, failOnStatusCode: true });
      await tab.goto(`${server.url}w/default/${path}`);
    }),

  // Every test also checks that no script threw, and that the content security policy refused nothing.
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export { expect };
