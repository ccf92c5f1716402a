import type { Grant } from "@respool/contracts";
import { only } from "@respool/testing/arrange";
import { bodiesOf, publishPacket, RawMqtt } from "@respool/testing/clients/raw-mqtt";
import { serverForFile, serverForTest } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

const server = await serverForFile();

async function tokenWith(...grants: Grant[]): Promise<string> {
  return (await server.api.call("createToken", { body: { name: "device", grants: { default: grants } } }))
    .token;
}

test.each([
  ["a wrong token", { token: "wrong" }, 0x86, 4],
  ["no token", { password: undefined }, 0x87, 5],
  ["a workspace that is not there", { username: "nowhere" }, 0x86, 4],
  ["a client id that is too long", { clientId: "x".repeat(1_025) }, 0x85, 2],
])("%s is refused in each version's words", async (_, options, reasonCode, returnCode) => {
  const client = await RawMqtt.connect(server, options);
  const old = await RawMqtt.connect(server, { ...options, protocolVersion: 4 });

  expect(client.connack).toMatchObject({ reasonCode, properties: { reasonString: expect.any(String) } });
  expect(old.connack).toMatchObject({ returnCode });
  expect([await client.rest(), await old.rest()]).toEqual([[], []]);
});

test("publishing and subscribing each need their grant", async () => {
  const token = await tokenWith("messages:consume");
  const consumer = await RawMqtt.connect(server, { token });
  const oldConsumer = await RawMqtt.connect(server, { token, protocolVersion: 4 });
  const publisher = await RawMqtt.connect(server, { token: await tokenWith("messages:publish") });

  expect(await consumer.publish("a", "x")).toBe(0x87);
  expect(await oldConsumer.send(publishPacket("a", "x")).rest()).toEqual([]);
  for (const filter of ["a", "$share/g/a", "$queue/a"]) expect(await publisher.subscribe(filter)).toBe(0x87);
  expect((await RawMqtt.connect(server, { token: await tokenWith("read") })).connack?.reasonCode).toBe(0x87);
});

test("a session needs no config:write, and a token that only publishes cannot take or end it", async () => {
  const options = { clientId: "guarded", properties: { sessionExpiryInterval: 60 } };
  const owner = await RawMqtt.connect(server, { ...options, token: await tokenWith("messages:consume") });
  expect(await owner.subscribe("guarded")).toBe(1);

  const other = await RawMqtt.connect(server, { ...options, token: await tokenWith("messages:publish") });

  expect(other.connack?.reasonCode).toBe(0x87);
  expect(await owner.drain()).toEqual([]);
});

test("the user name is the workspace, with client ids, topics and retained messages of its own", async () => {
  await server.api.call("putWorkspace", { params: { workspace: "plant" }, body: {} });
  const inDefault = await RawMqtt.connect(server, { clientId: "same", username: "" });
  const inPlant = await RawMqtt.connect(server, { clientId: "same", username: "plant" });
  await inPlant.publish("apart", "plant's", { retain: true });

  await inDefault.subscribe("apart");
  await inPlant.publish("apart", "plant's");
  await inDefault.publish("apart", "default's");

  expect(bodiesOf(await inDefault.drain())).toEqual(["default's"]);
  const stranger = await RawMqtt.connect(server, {
    username: "plant",
    token: await tokenWith("messages:publish"),
  });
  expect(stranger.connack?.reasonCode).toBe(0x87);
});

test("without sign-in any user name is welcome, and an operator or a stop closes with the reason", async () => {
  const open = await serverForTest({ auth: "none" });
  const client = await RawMqtt.connect(open, { username: "someone", token: "anything" });
  const listed = only((await open.api.call("listClients")).items);
  expect(listed).toMatchObject({ protocol: "mqtt", version: "5.0", transport: "tcp" });

  await open.api.call("disconnectClient", { params: listed });
  const last = await RawMqtt.connect(open, { username: undefined, password: undefined });
  await open.restart();

  expect(await client.rest()).toMatchObject([{ cmd: "disconnect", reasonCode: 0x98 }]);
  expect(await last.rest()).toMatchObject([{ cmd: "disconnect", reasonCode: 0x8b }]);
  expect(open.logged).toEqual([]);
});
