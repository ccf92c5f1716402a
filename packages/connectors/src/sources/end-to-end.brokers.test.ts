import { sharedBroker } from "@respool/testing/brokers/shared-brokers";
import { commandForTest, folderForTest } from "@respool/testing/command-for-test";
import { eventually, schemaForTest } from "@respool/testing/nodes/nodes-for-test";
import { activeMqShop } from "@respool/testing/shops/activemq-shop";
import { rabbitMqShop } from "@respool/testing/shops/rabbitmq-shop";
import type { TestServer } from "@respool/testing/start-server";
import { describe, expect, onTestFinished, test } from "vitest";

const ORDERS = Array.from({ length: 1_000 }, (_, index) => index + 1);
const SHOPS = { rabbitmq: rabbitMqShop, activemq: activeMqShop };
const params = { name: "shop" };

async function arrange(broker: keyof typeof SHOPS, store: string) {
  const shop = await SHOPS[broker](sharedBroker(broker));
  onTestFinished(shop.close);
  const options = {
    data: folderForTest(),
    args: store === "postgres" ? ["--database", (await schemaForTest()).url] : [],
  };
  return { shop, start: () => commandForTest(options) };
}

const causes = async ({ api }: TestServer) => api.call("listCauses");
const sorted = (orders: Iterable<number>) => [...orders].sort((a, b) => a - b);

async function testOutcome({ api }: TestServer, id: string) {
  await api.call("testCause", { params: { id }, body: {} });
  return eventually(async () => {
    const cause = await api.call("getCause", { params: { id } });
    expect(cause.test.state).not.toBe("waiting");
    return cause;
  });
}

describe.each([
  ["rabbitmq", "sqlite"],
  ["rabbitmq", "postgres"],
  ["activemq", "sqlite"],
  ["activemq", "postgres"],
] as const)("%s, with Respool on %s", (broker, store) => {
  test("1,000 rejected messages are three causes; after a test and the replays each has arrived once", async () => {
    const { shop, start } = await arrange(broker, store);
    const server = await start();
    const { api } = server;
    await shop.order(ORDERS);
    expect(await api.call("testSource", { params, body: shop.source })).toMatchObject({ error: null });
    expect((await causes(server)).total).toBe(0);
    // Longer than the test, so that only a return can end the watch.
    await api.call("putSource", { params, body: { ...shop.source, watchMs: 600_000 } });
    await eventually(async () => expect((await causes(server)).total).toBe(1_000));
    const { items } = await causes(server);
    expect(items.map(({ queue, count }) => [queue, count])).toEqual(
      [600, 300, 100].map((count) => [`shop/${shop.origin}`, count]),
    );

    for (const { id, count, sampleError } of [items[1], items[2]]) {
      const [oldest] = (await api.call("listFailures", { query: { cause: id, limit: 1 } })).items;
      expect(await testOutcome(server, id), sampleError).toMatchObject({
        count,
        test: { state: "failed-again", grewBy: 0 },
      });
      expect(await api.call("getFailure", { params: { id: oldest.id } })).toMatchObject({
        messageId: oldest.messageId,
      });
    }

    shop.judge = () => "accept";
    await api.call("putSource", { params, body: { ...shop.source, password: undefined, watchMs: 0 } });
    expect(await testOutcome(server, items[0].id)).toMatchObject({
      count: 599,
      test: { state: "delivered", sentToSource: true },
    });
    for (const { id } of items) {
      const job = await api.call("replayCause", { params: { id }, body: {} });
      await eventually(async () =>
        expect(await api.call("getJob", { params: { id: job.id } })).toMatchObject({
          state: "done",
          failedAgain: 0,
        }),
      );
    }
    await eventually(() => expect(sorted(shop.accepted)).toEqual(ORDERS));
    expect([shop.seenBeside, (await causes(server)).total]).toEqual([1_000, 0]);
    expect(server.output()).not.toContain(shop.source.password);
  }, 120_000);

  test("G2: killing Respool while it drains and while it replays loses none", async () => {
    const { shop, start } = await arrange(broker, store);
    shop.judge = () => ({ error: "The warehouse is closed" });
    let server = await start();
    await server.api.call("putSource", { params, body: { ...shop.source, watchMs: 0 } });
    const ordering = shop.order(ORDERS);
    while ((await causes(server)).total === 0);
    await server.kill("SIGKILL");
    await ordering;
    server = await start();
    await eventually(async () =>
      expect([shop.turnedDown, (await causes(server)).total]).toEqual([1_000, 1_000]),
    );

    const dying = server;
    const killed = new Promise((resolve) => {
      shop.judge = () => {
        if (shop.accepted.length === 100) resolve(dying.kill("SIGKILL"));
        return "accept";
      };
    });
    await server.api.call("replayCause", { params: { id: (await causes(server)).items[0].id }, body: {} });
    await killed;
    server = await start();
    await eventually(() => expect(sorted(new Set(shop.accepted))).toEqual(ORDERS));
    expect(shop.accepted.length).toBeLessThanOrEqual(1_200);
    expect((await causes(server)).total).toBe(0);
  }, 120_000);
});
