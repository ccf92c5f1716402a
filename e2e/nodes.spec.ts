import type { Page } from "@playwright/test";
import { PostgresServer } from "@respool/testing/postgres-server";
import { startServer, type TestServer } from "@respool/testing/start-server";
import { test as base, expect } from "./support/fixtures.ts";
import { expectFitAndAccessible, expectNoAxeFinding, shown } from "./support/screen.ts";

const test = base.extend<{ nodes: [TestServer, TestServer] }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  nodes: async ({}, use) => {
    const postgres = await PostgresServer.create();
    const started: TestServer[] = [];
    const start = async (name: string): Promise<TestServer> => {
      const node = await startServer({
        args: ["--database", postgres.url(), "--node-name", name],
      });
      started.push(node);
      return node;
    };
    try {
      await use([await start("north"), await start("south")]);
    } finally {
      await Promise.all(started.map((node) => node.stop()));
      await postgres.remove();
    }
  },
  server: ({ nodes }, use) => use(nodes[0]),
});

async function choose(page: Page, node: string): Promise<void> {
  await page.getByRole("button", { name: /Node$/ }).click();
  await page.getByRole("option", { name: node }).click();
}

test("two nodes behind a round-robin balancer: listed, chosen, followed together, silent and gone", async ({
  page,
  open,
  nodes: [north, south],
}) => {
  const params = { name: "orders" };
  await north.api.call("putQueue", { params, body: {} });
  const { id } = await south.api.call("publishToQueue", { params, body: "hello" });
  const ack = (await north.api.call("receive", { params, body: { waitMs: 5_000 } })).items.map(
    ({ receipt }) => receipt,
  );
  await north.api.call("settle", { params, body: { ack } });
  await south.api.send("subscribe", { query: { topic: "news" } });

  let pool = [north, south];
  const answeredBy: number[] = [];
  const turns = new Map<string, number>();
  await page.route(/\/api\/v1\/(nodes|log-settings|.*\/events|.*\/tasks\/)/, async (route) => {
    const { pathname, search } = new URL(route.request().url());
    const turn = (turns.get(pathname) ?? 0) + 1;
    turns.set(pathname, turn);
    const { url, adminToken } = pool[turn % pool.length] ?? north;
    const answer = await fetch(new URL(pathname + search, url), {
      headers: { authorization: `Bearer ${adminToken}` },
    });
    const json = await answer.json();
    if (pathname.endsWith("/sync")) answeredBy.push(json.process?.pid);
    await route.fulfill({ status: answer.status, json });
  });
  const openTab = (name: string) => page.getByRole("tab", { name }).click();
  const heading = page.locator("main header");

  await open("logs?tab=nodes");
  await expect(heading).toContainText("2 nodes, on PostgreSQL. All are up.");
  await expect(page.getByRole("row", { name: /south/ })).toContainText(String(south.process.pid));
  await expectFitAndAccessible(page);

  await openTab("Sync tasks");
  await expect(page).toHaveURL(/node=north/);
  await expect.poll(() => answeredBy.length).toBeGreaterThan(2);
  expect(new Set(answeredBy)).toEqual(new Set([north.process.pid]));
  await choose(page, "south");
  const onSouth = shown(page, `Node south, process ${south.process.pid}`);
  await expect(onSouth).toBeVisible();
  await page.reload();
  for (const tab of ["Delivery tasks", "Log settings", "Event log"]) {
    await openTab(tab);
    await expect(onSouth).toBeVisible();
  }
  await expectFitAndAccessible(page);

  await page.getByRole("link", { name: `Follow message ${id}` }).click();
  await expect(page.getByRole("list", { name: "Steps" }).getByRole("listitem")).toHaveText([
    /Published.*on south/,
    /on north/,
    /Delivered.*on north/,
  ]);
  await expect(shown(page, "From every node")).toBeVisible();

  await open("clients");
  await expect(shown(page, "On node south")).toBeVisible();

  await open("overview");
  pool = [north];
  await expect(shown(page, "All clear")).toBeVisible();
  south.process.kill("SIGSTOP");
  await page.getByRole("link", { name: /The node south is silent/ }).click();
  await page.getByRole("link", { name: "Events of south" }).click();
  await expect(heading).toContainText("The node south is silent.");
  await expect(heading).toContainText("The chosen node has gone.");
  await expectNoAxeFinding(page);
  await choose(page, "north");
  await expect(shown(page, `Node north, process ${north.process.pid}`)).toBeVisible();
});
