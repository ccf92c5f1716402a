import { webhookInput } from "@respool/contracts";
import { contract, refusedAs } from "@respool/testing/contract";
import { FragileConsumer, runConsumers } from "@respool/testing/fragile-consumer";
import { ACTOR, ALL, numbered, type Rig } from "@respool/testing/rig";
import { TestClient } from "@respool/testing/test-client";
import { expect } from "vitest";

const MINUTE_MS = 60_000;

async function hung(rig: Rig, queue = "q") {
  const client = await TestClient.connect(rig);
  const reader = await client.consume(queue, 1_000);
  await rig.advance();
  return Object.assign(client, { reader });
}

async function hook(rig: Rig): Promise<void> {
  await rig.workspace.alerts.put("ops", webhookInput.parse({ url: "http://hooks.test/key" }), ACTOR);
}

async function alerts(rig: Rig, ms = 10_000): Promise<string[]> {
  await rig.advance(ms, { stepMs: 5_000 });
  return rig.webhooks.received.splice(0).map(({ title }) => title);
}

contract(
  "G11: a consumer that hangs is named, and after 30 minutes disconnected with no attempt spent",
  async (rig) => {
    await hook(rig);
    await rig.queue("q", { maxAttempts: 1 });
    await rig.send("q", numbered(1_000));
    const client = await hung(rig);
    const name = client.reader.label;
    await rig.advance(29_000);
    expect((await rig.workspace.queues.attention()).stuckConsumers.total).toBe(0);

    await rig.advance(10_000, { stepMs: 5_000 });
    expect((await rig.workspace.queues.attention()).stuckConsumers.items).toMatchObject([
      { name: "q", stats: { stuck: [{ name, held: 1_000 }] } },
    ]);
    expect((await rig.workspace.consumers.list("q", ALL)).items).toMatchObject([{ name, stuck: true }]);
    expect(rig.webhooks.received).toMatchObject([
      { type: "consumer.stuck", text: expect.stringContaining(name) },
    ]);
    expect(await alerts(rig)).toEqual(["A consumer of q is stuck, holding 1,000 messages"]);

    await rig.advance(29 * MINUTE_MS);
    expect(client.ended).toBeNull();
    await rig.advance(11_000);
    expect(client.ended).toMatchObject(refusedAs("disconnected", /consumerTimeoutMs/));
    expect(await alerts(rig, 80_000)).toEqual(["q no longer has a stuck consumer"]);
    expect((await rig.receive("q")).map(({ body, attempt }) => [body, attempt])).toEqual(
      numbered(1_000).map((body) => [body, 1]),
    );
  },
);

contract(
  "a consumer that is idle, or settles now and then, is neither named nor disconnected",
  async (rig) => {
    await rig.queue("q", { consumerTimeoutMs: MINUTE_MS });
    const client = await hung(rig);
    await rig.advance(60 * MINUTE_MS);
    await rig.send("q", numbered(5));
    await rig.advance();
    for (const { held } of client.fromQueues) {
      await rig.advance(25_000);
      expect((await rig.stats("q")).stuck).toBeUndefined();
      await client.reader.settle(held, { kind: "delivered" });
    }

    expect([client.ended, (await rig.stats("q")).delivered]).toEqual([null, 5]);
  },
);

contract("with the timeout off a stuck consumer stays, and is named until its server stops", async (rig) => {
  await rig.queue("q", { consumerTimeoutMs: 0 });
  await rig.send("q", ["x"]);
  const client = await hung(rig);
  await rig.advance(600 * MINUTE_MS);
  expect([client.ended, (await rig.stats("q")).stuck?.length]).toEqual([null, 1]);

  await rig.restart();
  await rig.advance();
  expect((await rig.stats("q")).stuck).toBeUndefined();
});

contract("a message at which consumers hang twice lets the others pass", async (rig) => {
  await rig.queue("q");
  await rig.send("q", numbered(3));
  for (const _ of numbered(2)) {
    expect((await hung(rig)).bodies).toEqual(numbered(3));
    await rig.advance(30 * MINUTE_MS);
  }
  expect(await rig.drain("q")).toEqual(["2", "3"]);

  await rig.advance(30 * MINUTE_MS);
  expect(await rig.receive("q")).toMatchObject([{ body: "1", attempt: 1 }]);
});

contract(
  "G11: a consumer that extends for ever is named, and after 30 minutes loses the message",
  async (rig) => {
    await rig.queue("q", { maxAttempts: 1 });
    await rig.send("q", ["x"]);
    const extend = (await rig.receive("q", 1, "worker")).map(({ receipt }) => receipt);
    const extendFor = async (times: number): Promise<void> => {
      for (const _ of numbered(times)) {
        expect(await rig.settle("q", { extend })).toEqual([]);
        await rig.advance(20_000);
      }
    };
    await extendFor(2);
    expect((await rig.stats("q")).stuck).toBeUndefined();
    await extendFor(88);
    expect((await rig.stats("q")).stuck).toMatchObject([{ name: "worker", held: 1 }]);

    expect(await rig.settle("q", { extend })).toEqual(extend);
    await rig.advance(1_000);
    expect((await rig.stats("q")).stuck).toBeUndefined();
    expect(await rig.receive("q")).toMatchObject([{ body: "x", attempt: 1 }]);
  },
);

contract("a consumer that extends one message while it settles others is not stuck", async (rig) => {
  await rig.queue("q", { consumerTimeoutMs: MINUTE_MS });
  await rig.send("q", numbered(7));
  const extend = (await rig.receive("q", 1)).map(({ receipt }) => receipt);
  for (const _ of numbered(6)) {
    expect(await rig.settle("q", { extend })).toEqual([]);
    await rig.ack("q", await rig.receive("q", 1));
    await rig.advance(20_000);
    expect((await rig.stats("q")).stuck).toBeUndefined();
  }
});

contract("many queues whose consumers are stuck share one alert", async (rig) => {
  await hook(rig);
  for (const queue of numbered(5)) {
    await rig.queue(queue);
    await rig.send(queue, ["x"]);
    await hung(rig, queue);
  }
  await rig.advance(26_000);
  await rig.advance(4_000);

  expect(await alerts(rig)).toEqual(["5 queues have a stuck consumer"]);
});

contract("consumers that crash on everything are shown and alerted, until one acknowledges", async (rig) => {
  await hook(rig);
  await rig.queue("q");
  await rig.send("q", numbered(20));
  const consumer = new FragileConsumer(rig, { crashesOn: () => true, restartMs: 10_000 });
  await runConsumers(rig, [consumer], {
    isOver: () => consumer.crashes === 8,
    forMs: Infinity,
    stepMs: 10_000,
  });
  expect(await alerts(rig)).toEqual(["The consumers of q fail on every message: 20 waiting"]);
  expect(await rig.workspace.queues.attention()).toMatchObject({
    crashingConsumers: { total: 1 },
    unread: { total: 0 },
  });

  await rig.ack("q", await rig.receive("q"));
  expect((await rig.workspace.queues.attention()).crashingConsumers.total).toBe(0);
});
