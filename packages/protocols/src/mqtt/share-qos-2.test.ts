import { causeOf, statsOf } from "@respool/testing/arrange";
import { bodiesOf, type MqttServer, RawMqtt } from "@respool/testing/clients/raw-mqtt";
import { commandForTest, folderForTest } from "@respool/testing/command-for-test";
import { serverForTest } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

const FILTER = "$share/once/pay";
const GROUP = { name: "mqtt-share/once/pay" };
const KEPT = { clientId: "kept", clean: false, properties: { sessionExpiryInterval: 3_600 } };

async function member(server: MqttServer, options = {}): Promise<RawMqtt> {
  const client = await RawMqtt.connect(server, options);
  await client.subscribe(FILTER, { qos: 2, id: 4 });
  return client;
}

test("what a member may have is repeated to it alone, when its session resumes", async () => {
  const server = await serverForTest();
  const first = await member(server, KEPT);
  await first.subscribe("pay", { nl: true });
  for (const qos of [2, 1] as const) await first.publish("pay", `qos ${qos}`, { qos });
  const [inDoubt] = await first.messages(2);
  const other = await member(server);

  await first.drop();

  expect(bodiesOf(await other.messages(1))).toEqual(["qos 1"]);
  const resumed = await RawMqtt.connect(server, KEPT);
  const repeated = await resumed.next("publish");
  expect(repeated).toMatchObject({ ...inDoubt, dup: true });
  await resumed.ack("pubrec", repeated).next("pubrel");
  expect(await statsOf(server.api, { name: "mqtt/kept" })).toMatchObject({ waiting: 0, inFlight: 0 });
  expect(await other.drain()).toEqual([]);
  expect(server.logged).toEqual([]);
});

test("G2: if its session ends with the connection, the message fails, and can be replayed", async () => {
  const server = await serverForTest();
  const first = await member(server);
  await first.publish("pay", "in doubt", { qos: 2 });
  await first.next("publish");
  const other = await member(server);

  await first.drop();

  await expect.poll(() => statsOf(server.api, GROUP)).toMatchObject({ failed: 1, waiting: 0, inFlight: 0 });
  expect(await other.drain()).toEqual([]);
  const cause = await causeOf(server.api, GROUP);
  expect(cause.sampleError).toContain("left before its PUBREC");
  await server.api.call("replayCause", { params: cause, body: { through: cause.through } });
  expect(bodiesOf(await other.messages(1))).toEqual(["in doubt"]);
});

test("both hold after SIGKILL", async () => {
  const data = folderForTest();
  const before = await commandForTest({ data });
  const [kept, passing] = [await member(before, KEPT), await member(before)];
  for (const body of ["1", "2"]) await kept.publish("pay", body, { qos: 2 });
  const [inDoubt] = [await kept.next("publish"), await passing.next("publish")];

  await before.kill("SIGKILL");

  const after = await commandForTest({ data });
  expect(await statsOf(after.api, GROUP)).toMatchObject({ failed: 1, waiting: 0, inFlight: 0 });
  expect(await (await RawMqtt.connect(after, KEPT)).next("publish")).toMatchObject({ ...inDoubt, dup: true });
});
