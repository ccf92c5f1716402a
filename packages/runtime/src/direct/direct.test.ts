import { clientProfileInput, MB } from "@respool/contracts";
import { ANYONE } from "@respool/core";
import { contract, refusedAs } from "@respool/testing/contract";
import { ACTOR, ALL, aMessage, numbered, type Rig } from "@respool/testing/rig";
import { TestClient } from "@respool/testing/test-client";
import { expect } from "vitest";

const DIRECT = { direct: true };
const TO_ONE = { direct: true, deliverToOne: true };

async function subscriber(rig: Rig, overrides = {}, caller = ANYONE) {
  return (await TestClient.connect(rig, overrides, caller)).subscribe("t");
}

async function flood(rig: Rig, bodies: string[]) {
  for (let from = 0; from < bodies.length; from += 1_000) {
    await rig.workspace.publisher.publish(
      bodies.slice(from, from + 1_000).map((body) => aMessage({ topic: "t" }, body, DIRECT)),
      "sender",
    );
  }
  await rig.broker.core.ping();
}

contract(
  "a direct subscriber gets each matching message once, direct or persistent, while it is connected",
  async (rig) => {
    await rig.queue("q", { subscriptions: ["t"], maxMessages: 3 });
    await rig.publish("t", "before");
    const client = (await subscriber(rig)).subscribe(">");
    await rig.publish("t", "direct", DIRECT);
    for (const _ of [1, 2]) await rig.publish("t", "persistent", { idempotencyKey: "k" });
    await expect(rig.publish("t", "refused")).rejects.toMatchObject(refusedAs("queue-full"));
    await rig.send("q", ["by name"], DIRECT);
    await client.connection.close();
    await rig.publish("other", "after");

    expect(client.direct).toEqual(["direct", "persistent"]);
    expect(await rig.drain("q")).toEqual(["before", "direct", "persistent"]);
  },
);

contract(
  "deliver-to-one takes the best priority, in turns, and overrides and queues get it regardless",
  async (rig) => {
    await rig.queue("q", { subscriptions: ["t"] });
    const standby = await subscriber(rig, { deliverToOneOverride: false, localPriority: 3 });
    const first = await subscriber(rig, { deliverToOneOverride: false, localPriority: 2 });
    const second = await subscriber(rig, { deliverToOneOverride: false, localPriority: 2 });
    const monitor = await subscriber(rig, { localPriority: 4 });
    for (const body of numbered(4)) await rig.publish("t", body, TO_ONE);
    await rig.publish("t", "all", DIRECT);
    await Promise.all([first.connection.close(), second.connection.close()]);
    await rig.publish("t", "5", TO_ONE);

    expect([first.direct, second.direct, standby.direct]).toEqual([
      ["1", "3", "all"],
      ["2", "4", "all"],
      ["all", "5"],
    ]);
    expect([monitor.direct.length, (await rig.stats("q")).waiting]).toEqual([6, 6]);
    await expect(rig.publish("t", "x", { deliverToOne: true })).rejects.toMatchObject(
      refusedAs("invalid", /deliverToOne/),
    );
  },
);

contract(
  "a profile holds the defaults, a connection overrides it, and a message overrides both ways",
  async (rig) => {
    const { profiles } = rig.workspace;
    await profiles.put("default", clientProfileInput.parse({ deliverToOneOverride: false }), ACTOR);
    await profiles.put(
      "senders",
      clientProfileInput.parse({ deliverToOne: true, members: ["sender"] }),
      ACTOR,
    );
    await rig.restart();
    const workers = [await subscriber(rig), await subscriber(rig)];
    const sender = { ...ANYONE, name: "sender" };
    const reached = async (publish, more) => {
      const before = workers.flatMap(({ direct }) => direct).length;
      await publish([aMessage({ topic: "t" }, "x", { direct: true, deliverToOne: null, ...more })]);
      return workers.flatMap(({ direct }) => direct).length - before;
    };
    const over = async (overrides) => {
      const { connection } = await TestClient.connect(rig, overrides, sender);
      return (messages) => connection.publish(messages, { waitForRoom: false });
    };

    expect(await reached((messages) => rig.workspace.publisher.publish(messages, "sender"), {})).toBe(1);
    expect(await reached(await over({}), {})).toBe(1);
    expect(await reached(await over({}), { deliverToOne: false })).toBe(2);
    expect(await reached(await over({}), { direct: false })).toBe(2);
    expect(await reached(await over({ deliverToOne: false }), {})).toBe(2);
    expect(await reached(await over({ deliverToOne: false }), { deliverToOne: true })).toBe(1);
    await expect(
      rig.workspace.profiles.put("other", clientProfileInput.parse({ members: ["sender"] }), ACTOR),
    ).rejects.toMatchObject(refusedAs("invalid", /"senders"/));
  },
);

contract("a slow subscriber slows nobody: past 10,000 waiting, its messages go to Overflow", async (rig) => {
  await rig.queue("q", { subscriptions: ["t"], maxMessages: 10_001 });
  const [quick, slow, slower] = [await subscriber(rig), await subscriber(rig), await subscriber(rig)];
  for (const { connection } of [slow, slower]) connection.setWritable(false);
  await flood(rig, numbered(10_001));
  await rig.workspace.queues.delete("q", ACTOR);
  await flood(rig, ["10002"]);

  expect(quick.direct).toEqual(numbered(10_002));
  expect(slow.connection.describe().counts).toMatchObject({ waiting: 10_000, overflowed: 2 });
  expect((await rig.workspace.overflow.list(ALL)).items).toMatchObject(
    ["10002", "10002", "10001", "10001"].map((preview) => ({
      preview,
      why: "slow-subscriber",
      queue: null,
      subscriber: slow.connection.label,
    })),
  );
  slow.connection.setWritable(true);
  expect(slow.direct).toEqual(numbered(10_000));
});

contract(
  "what waits for a subscriber is bounded in size too, and without Overflow it is dropped and recorded",
  async (rig) => {
    await rig.configure({ overflow: { enabled: false } });
    const slow = await subscriber(rig);
    slow.connection.setWritable(false);
    for (const _ of numbered(6)) await flood(rig, ["x".repeat(8 * MB)]);

    expect(slow.connection.describe().counts).toMatchObject({ waiting: 4, overflowed: 2 });
    expect((await rig.audit())[0]).toBe("messages.drop 2");
  },
);

contract(
  "G8: a direct message that expires while it waits is not delivered, and the pause holds none",
  async (rig) => {
    await rig.configure({ paused: true, expiry: { ttlCeilingMs: 1_000 } });
    const slow = await subscriber(rig);
    await rig.publish("t", "at once", DIRECT);
    await rig.publish("t", "dead on arrival", { ...DIRECT, ttlMs: -1 });
    slow.connection.setWritable(false);
    await rig.publish("t", "short", { ...DIRECT, ttlMs: 5_000 });
    await rig.publish("t", "lasting", DIRECT);
    await rig.advance(1_000);
    slow.connection.setWritable(true);

    expect(slow.direct).toEqual(["at once", "lasting"]);
  },
);

contract(
  "a connection has its token's grants, and ends when that is revoked or an operator says so",
  async (rig) => {
    const { tokens, callers, clientDirectory: clients } = rig.broker;
    const { id, token } = await tokens.create(
      { name: "reader", grants: { default: ["messages:consume"] } },
      ANYONE,
    );
    const reader = await subscriber(rig, {}, await callers.byToken(token));
    const other = await subscriber(rig);

    await expect(
      reader.connection.publish([aMessage({ topic: "t" }, "x")], { waitForRoom: false }),
    ).rejects.toMatchObject(refusedAs("forbidden"));
    await expect(
      TestClient.connect(rig, {}, { ...ANYONE, grants: { other: ["read"] } }),
    ).rejects.toMatchObject(refusedAs("forbidden"));
    await tokens.revoke(id, ANYONE);
    expect([reader.ended, other.ended]).toMatchObject([refusedAs("unauthenticated", /revoked/), null]);
    expect(await clients.list("default", ALL)).toMatchObject({
      total: 1,
      items: [{ id: other.connection.id, subscriptions: ["t"] }],
    });

    await rig.otherWorkspace("other");
    await expect(clients.disconnect("other", other.connection.id, ACTOR)).rejects.toMatchObject(
      refusedAs("not-found"),
    );
    await clients.disconnect("default", other.connection.id, ACTOR);
    expect([other.ended?.message, (await rig.audit())[0]]).toEqual([
      "Disconnected by ada.",
      "client.disconnect",
    ]);
  },
);
