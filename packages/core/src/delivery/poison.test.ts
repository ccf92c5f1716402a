import { contract } from "@respool/testing/contract";
import { FragileConsumer, type Habits, runConsumers } from "@respool/testing/fragile-consumer";
import { numbered, type Rig } from "@respool/testing/rig";
import { TestClient } from "@respool/testing/test-client";
import { expect } from "vitest";

const BODIES = numbered(60);

interface Scene {
  poison?: string[];
  queue?: object;
  habits?: Partial<Habits>;
  consumers?: number;
  keepsOrder?: boolean;
}

function fragile(rig: Rig, poison: string[], habits: Partial<Habits> = {}): FragileConsumer {
  return new FragileConsumer(rig, {
    crashesOn: (body) => poison.includes(body),
    restartMs: 10_000,
    ...habits,
  });
}

async function runUntilEmpty(rig: Rig, consumers: FragileConsumer[], forMs = 900_000): Promise<void> {
  const { receives, queues = ["q"] } = consumers[0]?.habits ?? {};
  const isOver = async (): Promise<boolean> =>
    (await Promise.all(queues.map((queue) => rig.stats(queue)))).every(
      ({ waiting, inFlight }) => waiting + inFlight === 0,
    );
  await runConsumers(rig, consumers, { isOver, forMs, stepMs: receives ? 5_000 : 1_000 });
}

async function failedBodies(rig: Rig): Promise<string[]> {
  return (await rig.failures()).map(({ preview }) => preview).sort();
}

const SCENES: Record<string, Scene> = {
  "a socket that is back after ten seconds": { keepsOrder: true },
  "a socket that is back at once": { habits: { restartMs: 0 }, keepsOrder: true },
  "a queue that allows one attempt": { queue: { maxAttempts: 1 }, keepsOrder: true },
  "several bad messages, among them the first, neighbours and the last": {
    poison: ["1", "30", "31", "32", "60"],
    habits: { restartMs: 2_000 },
  },
  "three consumers": { poison: ["11", "40"], consumers: 3 },
  "a crash that takes five seconds": { habits: { crashAfterMs: 5_000, restartMs: 1_000 }, keepsOrder: true },
  "an in-order queue": { poison: ["11", "40"], queue: { inOrder: true }, keepsOrder: true },
  "an in-order queue that begins with bad messages, one behind the other": {
    poison: ["1", "2", "30", "31", "32"],
    queue: { inOrder: true },
    keepsOrder: true,
  },
  "an in-order queue that is read by receipt": {
    poison: ["11", "12"],
    queue: { inOrder: true },
    habits: { receives: 1, restartMs: 0 },
    keepsOrder: true,
  },
  "nothing but bad messages left": { poison: ["58", "59", "60"], habits: { crashAfterMs: 1_000 } },
  "nothing but bad messages left to receive": { poison: ["58", "59", "60"], habits: { receives: 1 } },
  "an exclusive queue": { queue: { access: "exclusive" }, consumers: 2 },
  "a partitioned queue": { poison: ["11", "40"], queue: { partitions: 4 } },
  "a consumer that acknowledges in twenties, or after a pause": {
    habits: { batch: 20, flushMs: 3_000, restartMs: 1_000 },
  },
  "receives of twenty whose leases lapse": { habits: { receives: 20, batch: 20, flushMs: 0 } },
  "receives by two consumers, with several bad messages": {
    poison: ["11", "12", "40"],
    habits: { receives: 20, batch: 20, flushMs: 0, restartMs: 0 },
    consumers: 2,
  },
  "receives of one by a consumer that is back after the lease": {
    habits: { receives: 1, restartMs: 40_000 },
  },
};

for (const [name, { poison = ["11"], queue, habits, consumers = 1, keepsOrder }] of Object.entries(SCENES))
  contract(`G11: only the message that crashes its consumer fails, with ${name}`, async (rig) => {
    await rig.queue("q", queue);
    await rig.send("q", BODIES);
    const all = Array.from({ length: consumers }, () => fragile(rig, poison, habits));
    await runUntilEmpty(rig, all);

    const healthy = BODIES.filter((body) => !poison.includes(body));
    const acknowledged = all.flatMap((one) => one.acknowledged);
    expect(await failedBodies(rig)).toEqual(poison);
    expect(keepsOrder ? acknowledged : acknowledged.sort((a, b) => Number(a) - Number(b))).toEqual(healthy);
  });

contract("G11: a crash fails nothing of another queue that the same connection reads", async (rig) => {
  await rig.queue("q");
  await rig.queue("other", { inOrder: true });
  await rig.send("q", ["bad"]);
  await rig.send("other", BODIES);
  const consumer = fragile(rig, ["bad"], { queues: ["q", "other"] });
  await runUntilEmpty(rig, [consumer]);

  expect([await failedBodies(rig), consumer.acknowledged]).toEqual([["bad"], BODIES]);
});

contract("G11: a consumer that acknowledges only in hundreds is not starved after a crash", async (rig) => {
  await rig.queue("q");
  await rig.send("q", numbered(300));
  const consumer = new FragileConsumer(rig, {
    crashesOn: () => consumer.crashes === 0,
    restartMs: 0,
    batch: 100,
  });
  await runUntilEmpty(rig, [consumer], 10_000);

  expect([consumer.crashes, consumer.acknowledged]).toEqual([1, numbered(300)]);
});

contract(
  "G11: the bad message is found for a consumer that never acknowledges fewer than twenty",
  async (rig) => {
    await rig.queue("q");
    await rig.send("q", numbered(61));
    const consumer = fragile(rig, ["11"], { batch: 20, restartMs: 1_000 });
    await runUntilEmpty(rig, [consumer]);

    expect([await failedBodies(rig), consumer.acknowledged.length]).toEqual([["11"], 60]);
  },
);

const OUTAGES: Record<string, Scene> = {
  "on a socket": {},
  "of a queue that allows one attempt": { queue: { maxAttempts: 1 } },
  "of a partitioned queue": { queue: { partitions: 4 } },
  "that receives in twenties": { habits: { receives: 20 } },
  "that receives one at a time": { habits: { receives: 1, restartMs: 40_000 } },
  "of an in-order queue": { queue: { inOrder: true }, keepsOrder: true },
};

for (const [name, { queue, habits, keepsOrder }] of Object.entries(OUTAGES))
  contract(`G11: a consumer ${name} that crashes on everything fails no backlog`, async (rig) => {
    await rig.queue("q", queue);
    await rig.send("q", numbered(5));
    const consumer = fragile(rig, numbered(5), habits);
    await runConsumers(rig, [consumer], {
      isOver: () => consumer.crashes >= 40,
      forMs: Infinity,
      stepMs: 10_000,
    });
    expect(await failedBodies(rig)).toEqual([]);

    consumer.habits.crashesOn = () => false;
    await runUntilEmpty(rig, [consumer]);
    expect(keepsOrder ? consumer.acknowledged : consumer.acknowledged.sort()).toEqual(numbered(5));
  });

contract(
  "G11: one consumer that crashes on everything fails nothing that the other can handle",
  async (rig) => {
    await rig.queue("q", { retryDelayMs: 0 });
    await rig.send("q", BODIES);
    const sound = fragile(rig, []);
    await runUntilEmpty(rig, [fragile(rig, BODIES, { restartMs: 0 }), sound]);

    expect([await failedBodies(rig), sound.acknowledged.length]).toEqual([[], 60]);
  },
);

contract(
  "a consumer that is restarted with 1,000 in flight has its full prefetch again in four seconds",
  async (rig) => {
    await rig.queue("q");
    await rig.send("q", numbered(2_000));
    const stopped = await TestClient.connect(rig);
    await stopped.consume("q", 1_000);
    await rig.advance();
    await stopped.connection.close();

    const client = await TestClient.connect(rig);
    const reader = await client.consume("q", 1_000);
    await rig.advance();
    for (const _ of numbered(4)) {
      await Promise.all(
        client.fromQueues.splice(0).map(({ held }) => reader.settle(held, { kind: "delivered" })),
      );
      await rig.advance(1_000);
    }
    expect(reader.unsettled).toBe(1_000);
  },
);

contract("G11: a lease that runs out while the server is down spends no attempt", async (rig) => {
  await rig.queue("q", { maxAttempts: 1 });
  await rig.send("q", ["x"]);
  await rig.receive("q");
  await rig.restart(60_000);
  await rig.advance();

  expect(await rig.receive("q")).toMatchObject([{ body: "x", attempt: 1 }]);
});

contract(
  "replayed failures that still crash their consumer fail again, although nothing else is delivered",
  async (rig) => {
    await rig.queue("q", { maxAttempts: 2 });
    await rig.fail("q", ["1", "2"]);
    await rig.replay(await rig.cause());
    await rig.advance();
    await runUntilEmpty(rig, [fragile(rig, ["1", "2"])]);

    expect(await failedBodies(rig)).toEqual(["1", "2"]);
  },
);
