import { contract, refusedAs } from "@respool/testing/contract";
import { ACTOR, ALL, numbered, type Rig } from "@respool/testing/rig";
import { DELIVERED, OUTPUT, REFUSED } from "@respool/testing/scripted-destination";
import { expect } from "vitest";

const bodies = (messages) => messages.map(({ body }) => body);

/** Each body's first letter is its key. These three keys fall into different partitions of 16. */
async function sendKeyed(rig: Rig, ...all: string[]) {
  const published = [];
  for (const body of all)
    published.push(...(await rig.send("q", [body], { properties: { partitionKey: body[0] } })));
  return published;
}

for (const settings of [{ access: "exclusive" }, { type: "topic-endpoint" }]) {
  contract(
    `${JSON.stringify(settings)} serves the first consumer, and fails over when it falls silent`,
    async (rig) => {
      await rig.queue("q", { ...settings, subscriptions: ["t"], ackTimeoutMs: 10_000, retryDelayMs: 0 });
      expect(await rig.receive("q", 1, "first")).toEqual([]);
      for (const body of numbered(3)) await rig.publish("t", body);
      expect(await rig.receive("q", 1, "second")).toEqual([]);
      const one = await rig.receive("q", 1, "first");
      await rig.advance(9_000);
      await rig.ack("q", one);
      await rig.restart(9_000);
      expect(await rig.receive("q", 1, "second")).toEqual([]);
      expect(bodies(await rig.receive("q", 1, "first"))).toEqual(["2"]);

      await rig.advance(10_000);
      // The message that was lost comes by itself.
      expect(bodies(await rig.receive("q", 9, "second"))).toEqual(["2"]);
      expect(bodies(await rig.receive("q", 9, "second"))).toEqual(["3"]);
      await rig.publish("t", "4");
      expect(await rig.receive("q", 1, "first")).toEqual([]);
      expect((await rig.workspace.consumers.list("q", ALL)).items).toMatchObject([
        { name: "second", served: true },
        { name: "first", served: false },
      ]);
    },
  );
}

contract("a topic endpoint has one subscription, and cannot be sent to by name", async (rig) => {
  await expect(rig.queue("q", { type: "topic-endpoint", subscriptions: ["a", "b"] })).rejects.toMatchObject(
    refusedAs("invalid", /subscriptions/),
  );
  await rig.queue("q", { type: "topic-endpoint", subscriptions: ["a"] });

  await expect(rig.send("q", ["x"])).rejects.toMatchObject(refusedAs("topic-endpoint"));
});

contract("G3: messages with one key go one at a time and in order, while other keys flow", async (rig) => {
  await rig.queue("q", { partitions: 16 });
  await sendKeyed(rig, "a1", "a2", "b1", "a3", "b2", "c1");
  const [a1, ...others] = await rig.receive("q");
  expect(bodies([a1, ...others])).toEqual(["a1", "b1", "c1"]);
  expect(await rig.receive("q")).toEqual([]);

  await rig.nack("q", [a1], "later", "transient");
  await rig.ack("q", others);
  expect(await rig.drain("q")).toEqual(["b2"]);
  await rig.advance(1_250);
  expect(await rig.drain("q")).toEqual(["a1", "a2", "a3"]);
});

contract(
  "a replayed failure waits for its key's message in flight, and a blocker of any key can be skipped",
  async (rig) => {
    await rig.queue("q", { partitions: 16 });
    const [, , , b1] = await sendKeyed(rig, "a1", "a2", "a3", "b1", "b2");
    await rig.nack("q", await rig.receive("q", 1), "no", "permanent");
    const [a2] = await rig.receive("q");
    await rig.test(await rig.cause());
    await rig.workspace.messages.skip("q", b1.id, ACTOR);

    expect(await rig.drain("q")).toEqual(["b2"]);
    await rig.ack("q", [a2]);
    expect(await rig.drain("q")).toEqual(["a1", "a3"]);
  },
);

contract("messages without a key spread over the partitions", async (rig) => {
  await rig.queue("q", { partitions: 4 });
  await rig.send("q", numbered(100));

  expect(await rig.receive("q")).toHaveLength(4);
});

contract("an output keeps each key's order too", async (rig) => {
  rig.destination.answer = (body) => (body === "a2" ? REFUSED : DELIVERED);
  await rig.queue("q", { partitions: 16, output: OUTPUT, outgoing: false });
  await sendKeyed(rig, "a1", "a2", "a3", "b1");
  await rig.workspace.queues.patch("q", { outgoing: true }, ACTOR);
  await rig.advance();

  expect(rig.destination.bodies).toEqual(["a1", "b1", "a2", "a3"]);
});

contract("the number of partitions changes only while the queue is empty", async (rig) => {
  await rig.queue("q");
  await rig.send("q", ["x"]);

  await expect(rig.queue("q", { partitions: 2 })).rejects.toMatchObject(refusedAs("not-empty", /partitions/));
  await rig.drain("q");
  expect(await rig.workspace.queues.patch("q", { partitions: 2 }, ACTOR)).toMatchObject({ partitions: 2 });
});
