import { MB } from "@respool/contracts";
import { DAY_MS } from "@respool/core";
import { contract, refusedAs } from "@respool/testing/contract";
import { ACTOR, aMessage, numbered, type Rig } from "@respool/testing/rig";
import { TestClient } from "@respool/testing/test-client";
import { expect, vi } from "vitest";

const DELIVERED = { kind: "delivered" } as const;

async function consumer(rig: Rig, prefetch?: number) {
  const client = await TestClient.connect(rig);
  const reader = await client.consume("q", prefetch);
  await rig.advance();
  return Object.assign(client, { reader });
}

function send({ connection }: TestClient, body: string, { queue = "q", waitForRoom = true } = {}) {
  return connection.publish([aMessage({ queue }, body)], { waitForRoom });
}

contract(
  "a consumer on a socket gets up to its prefetch, and with no timeout holds that as long as it lives",
  async (rig) => {
    await rig.queue("q", { consumerTimeoutMs: 0 });
    await rig.send("q", numbered(4));
    const client = await consumer(rig, 2);
    await rig.advance(DAY_MS);
    expect(client.bodies).toEqual(["1", "2"]);
    expect(await rig.stats("q")).toMatchObject({ inFlight: 2, consumers: 1 });

    const [{ held }] = client.fromQueues;
    expect([
      await client.reader.settle(held, DELIVERED),
      await client.reader.settle(held, DELIVERED),
    ]).toEqual([true, false]);
    await rig.advance();
    expect(client.bodies).toEqual(["1", "2", "3"]);
  },
);

contract("G3: a consumer that drops spends an attempt, and a server that stops does not", async (rig) => {
  await rig.queue("q", { retryDelayMs: 0 });
  await rig.send("q", ["x"]);
  await (await consumer(rig)).connection.close();
  expect((await rig.stats("q")).consumers).toBe(0);
  const second = await consumer(rig);
  await rig.restart();

  expect(second.ended).toMatchObject(refusedAs("unavailable"));
  expect(await rig.receive("q")).toMatchObject([{ body: "x", attempt: 2 }]);
});

contract(
  "a shared queue spreads a trickle over its consumers, and passes one that is not reading",
  async (rig) => {
    await rig.queue("q");
    const [first, second, blocked] = [await consumer(rig), await consumer(rig), await consumer(rig)];
    blocked.connection.setWritable(false);
    for (const body of numbered(4)) {
      await rig.send("q", [body]);
      await rig.advance();
    }

    expect([first, second, blocked].map(({ bodies }) => bodies.length)).toEqual([2, 2, 0]);
  },
);

contract("an exclusive queue serves the first socket, and fails over at once when it goes", async (rig) => {
  await rig.queue("q", { access: "exclusive", retryDelayMs: 0 });
  const [first, second] = [await consumer(rig, 1), await consumer(rig)];
  await rig.send("q", numbered(2));
  await rig.advance(60_000, { stepMs: 10_000 });
  expect([first.bodies, second.bodies, await rig.receive("q")]).toEqual([["1"], [], []]);

  await first.connection.close();
  await rig.advance();
  expect(second.bodies).toEqual(["1"]);
  await rig.advance(1_000);
  expect(second.bodies).toEqual(["1", "2"]);
});

contract(
  "a consumer is disconnected with the reason when its replay fails or its queue goes",
  async (rig) => {
    await rig.log();
    await rig.queue("q");
    await rig.send("q", ["x"]);
    await rig.replayLog("q");
    const [holder, bystander] = [await consumer(rig), await consumer(rig)];
    await rig.workspace.logReplays.cancel("q", ACTOR);
    await rig.advance();
    expect([holder.ended?.message, bystander.ended]).toEqual(["The replay failed. Cancelled by ada.", null]);

    await rig.workspace.queues.delete("q", ACTOR);
    await rig.advance();
    expect(bystander.ended).toMatchObject(refusedAs("not-found"));
  },
);

contract(
  "a connection's publishes keep their order, and one that is refused costs the others nothing",
  async (rig) => {
    await rig.queue("q");
    const client = await TestClient.connect(rig);
    const answers = [];
    const publishes = numbered(2_500).map((body) =>
      (body === "1700"
        ? client.connection.publish([aMessage({ topic: "" }, body)], { waitForRoom: true })
        : send(client, body, { queue: body === "700" ? "missing" : "q" })
      ).then(
        () => answers.push(body),
        ({ code }) => answers.push(code),
      ),
    );
    await Promise.all(publishes);

    expect(answers).toEqual(numbered(2_500).with(699, "not-found").with(1_699, "invalid"));
    expect(await rig.drain("q")).toEqual(numbered(2_500).filter((body) => !["700", "1700"].includes(body)));
  },
);

contract("a full queue holds a publish back, and all behind it, until there is room", async (rig) => {
  await rig.queue("q", { maxMessages: 1 });
  await rig.queue("roomy");
  const client = await TestClient.connect(rig);
  await send(client, "1");
  await expect(send(client, "impatient", { waitForRoom: false })).rejects.toMatchObject(
    refusedAs("queue-full"),
  );
  const waiting = Promise.all([send(client, "2"), send(client, "behind", { queue: "roomy" })]);
  for (const _ of numbered(5)) await rig.broker.core.ping();
  expect(await rig.browse("roomy")).toEqual([]);

  await rig.ack("q", await rig.receive("q"));
  await waiting;
  expect([await rig.browse("q"), await rig.browse("roomy"), client.pauses]).toEqual([["2"], ["behind"], []]);
});

contract(
  "past 16 MB behind a full queue the connection is ended, and nothing unconfirmed is stored",
  async (rig) => {
    await rig.queue("q", { maxMessages: 0 });
    const client = await TestClient.connect(rig);
    const results = await Promise.allSettled(numbered(18).map(() => send(client, "x".repeat(MB))));

    expect(client.ended).toMatchObject(refusedAs("queue-full", /16 MB/));
    expect(new Set(results.map(({ status }) => status))).toEqual(new Set(["rejected"]));
    // Reading was paused while commits were behind, and went on once the queue was known to be full.
    expect(client.pauses).toEqual([true, false]);
  },
);

contract("what a connection sent just before it closed is still published", async (rig) => {
  await rig.queue("q");
  const client = await TestClient.connect(rig);
  const sent = send(client, "last words");
  await client.connection.close();

  expect([await rig.browse("q"), await sent]).toMatchObject([["last words"], [{ queues: 1 }]]);
});

contract("G2: what a claim took whose answer was lost goes back, with no attempt spent", async (rig) => {
  await rig.queue("q");
  const client = await TestClient.connect(rig);
  await client.consume("q");
  await rig.send("q", ["held"]);
  await rig.advance();
  const { delivery } = rig.core;
  const claim = delivery.claim;
  vi.spyOn(delivery, "claim").mockImplementationOnce((asked) =>
    claim(asked).then(() => Promise.reject(new Error("No answer"))),
  );
  await rig.send("q", ["lost"]);
  await rig.advance();
  expect([client.bodies, rig.faults.splice(0).length]).toEqual([["held"], 1]);

  await rig.advance(1_000);
  expect(client.bodies).toEqual(["held", "lost"]);
  expect(client.fromQueues[1]?.entry.attempts).toBe(0);
});

contract(
  "what sockets bring in one turn joins the commit that a write of that turn has begun",
  async (rig) => {
    await rig.queue("q");
    await rig.send("q", ["held"]);
    const client = await consumer(rig);
    const other = await TestClient.connect(rig);
    const commits = vi.spyOn(rig.database.engine, "transaction");
    await Promise.all([
      rig.database.write(async () => undefined),
      client.reader.settle(client.fromQueues[0].held, DELIVERED),
      send(client, "1"),
      send(other, "2"),
    ]);

    // The claim is last in it, and so finds both.
    await new Promise(process.nextTick);
    expect(commits).toHaveBeenCalledTimes(1);
    expect(client.bodies).toEqual(["held", "1", "2"]);
  },
);
