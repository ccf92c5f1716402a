import { MB, webhookInput } from "@respool/contracts";
import { ANYONE } from "@respool/core";
import { contract, refusedAs } from "@respool/testing/contract";
import { mqttSubscriber } from "@respool/testing/mqtt-subscriber";
import { ACTOR, ALL, numbered, type Rig } from "@respool/testing/rig";
import { expect } from "vitest";
import { useDurableSubscription } from "../clients/durable-subscription.ts";

const BODY = Buffer.alloc(100_000);
const QUEUES = ["mqtt/a", "mqtt-share/g/t", "stomp:a:news"];
const ignore = (): null => null;
const FILTERS = ["t", "$share/g/t"];

/** A session, a group and a durable subscription, whose clients have left. */
async function absentSubscribers(rig: Rig, settings: object = {}): Promise<void> {
  await (await mqttSubscriber(rig, "a", FILTERS)).disconnect();
  const connection = await rig.broker.clients.connect({
    caller: ANYONE,
    workspace: "default",
    peer: { protocol: "stomp", version: "1.2", transport: "tcp", address: "127.0.0.1", clientId: "a" },
    overrides: {},
    link: { sendDirect: ignore, pauseReading: ignore, end: ignore },
  });
  await useDurableSubscription(connection, "news", { pattern: "t", syntax: "respool" });
  await connection.close();
  for (const queue of QUEUES) await rig.workspace.queues.patch(queue, settings, ACTOR);
}

contract("G9: a message counts once in Overflow, until its last copy has left", async (rig) => {
  await absentSubscribers(rig, { maxMessages: 0 });
  await rig.publish("t", BODY);
  const { bytes, overflowBytes } = (await rig.workspace.describe()).stats;
  expect(overflowBytes).toBe(bytes);
  expect(await rig.workspace.overflow.summary({})).toMatchObject({ count: 3, bytes });

  const [last = "", ...others] = (await rig.workspace.overflow.list(ALL)).items.map(({ id }) => id);
  await rig.workspace.overflow.discard(others, ACTOR);
  expect((await rig.workspace.describe()).stats.overflowBytes).toBe(bytes);
  await rig.workspace.overflow.discard([last], ACTOR);
  expect((await rig.workspace.describe()).stats.overflowBytes).toBe(0);
});

for (const [quota, workspace, queue] of [
  ["Overflow", { overflow: { maxSpoolMb: 1 } }, { maxMessages: 0 }],
  ["the spool", { maxSpoolMb: 1 }, {}],
] as const) {
  contract(
    `G2: absent subscribers that fill ${quota} stop nobody, and what they miss is told`,
    async (rig) => {
      await rig.workspace.alerts.put("ops", webhookInput.parse({ url: "http://hooks.test/key" }), ACTOR);
      await rig.configure(workspace);
      await absentSubscribers(rig, queue);
      await rig.queue("live", { subscriptions: ["t"] });
      await rig.queue("other", { maxMessages: 0, whenFull: "overflow" });
      for (const _ of numbered(12)) {
        await rig.publish("t", BODY);
        expect(await rig.drain("live")).toHaveLength(1);
      }
      await rig.send("other", [BODY.toString()]);

      for (const name of QUEUES) {
        const { waiting, overflow, dropped } = await rig.stats(name);
        expect([waiting + overflow, dropped]).toEqual([9, 3]);
      }
      expect((await rig.workspace.audit.list({ ...ALL, action: "messages.drop" })).items).toMatchObject([
        { target: "Absent subscribers", count: 9 },
      ]);
      const alerted = async (ms: number) => {
        await rig.advance(ms);
        return rig.webhooks.received
          .filter(({ type }) => type === "messages.dropped")
          .map(({ data }) => data.count);
      };
      expect(await alerted(5_000)).toEqual([9]);
      await rig.publish("t", BODY.subarray(0, 45_000));
      expect(await alerted(5_000)).toEqual([9]);
      expect(await alerted(3_600_000)).toEqual([9, 3]);
    },
  );
}

contract("G2: a connected subscriber, and a queue that only has such a name, lose nothing", async (rig) => {
  await rig.configure({ overflow: { maxSpoolMb: 1 / MB } });
  const full = { maxMessages: 0, whenFull: "overflow" };
  await rig.queue("mqtt/own", { ...full, subscriptionSyntax: "mqtt", subscriptions: ["u"] });
  const session = await mqttSubscriber(rig, "a", FILTERS);
  await rig.workspace.queues.patch("mqtt/a", full, ACTOR);
  await rig.advance();

  for (const topic of ["t", "u"])
    await expect(rig.publish(topic, BODY)).rejects.toMatchObject(refusedAs("overflow-full"));
  await session.disconnect();
  expect(await rig.publish("t", BODY)).toMatchObject({ queues: 1 });
});

contract("the copies of tiny messages fill Overflow too, and leave room for other queues", async (rig) => {
  await rig.configure({ overflow: { maxSpoolMb: 1 } });
  await absentSubscribers(rig, { maxMessages: 0 });
  await rig.queue("other", { maxMessages: 0, whenFull: "overflow" });
  for (const _ of numbered(2)) await rig.send("", numbered(650), { to: { topic: "t" } });
  expect((await rig.workspace.describe()).stats.overflow).toBe(Math.floor(4_096 * 0.9));

  await rig.send("other", numbered(400));
  await expect(rig.send("other", numbered(20))).rejects.toMatchObject(refusedAs("overflow-full"));
});
