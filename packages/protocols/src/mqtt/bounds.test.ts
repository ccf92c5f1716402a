import { MB } from "@respool/contracts";
import { MOST_SESSIONS } from "@respool/core";
import { MOST_WAITING_BYTES } from "@respool/runtime";
import { statsOf } from "@respool/testing/arrange";
import { type ConnectOptions, RawMqtt } from "@respool/testing/clients/raw-mqtt";
import { serverForTest } from "@respool/testing/start-in-process";
import { expect, onTestFinished, test } from "vitest";

function kept(clientId: string): ConnectOptions {
  return { clientId, clean: false, properties: { sessionExpiryInterval: 60 } };
}

test("G4: past the limit a new persistent session is refused, and no other connection", async () => {
  const { persistent } = MOST_SESSIONS;
  MOST_SESSIONS.persistent = 2;
  onTestFinished(() => void Object.assign(MOST_SESSIONS, { persistent }));
  const server = await serverForTest();
  for (const clientId of ["a", "b"]) await RawMqtt.connect(server, kept(clientId));

  expect((await RawMqtt.connect(server, kept("c"))).connack).toMatchObject({
    reasonCode: 0x97,
    properties: { reasonString: expect.stringContaining("at most 2 persistent sessions") },
  });
  expect((await RawMqtt.connect(server, { ...kept("c"), protocolVersion: 4 })).connack?.returnCode).toBe(3);
  for (const options of [{}, kept("a"), { ...kept("a"), clean: true }])
    expect((await RawMqtt.connect(server, options)).connack?.reasonCode).toBe(0);
  await RawMqtt.connect(server, { clientId: "b" });
  expect((await RawMqtt.connect(server, kept("c"))).connack?.reasonCode).toBe(0);
});

test("G4: a subscriber that stops reading has little held in memory for it, and holds up nobody", async () => {
  const server = await serverForTest();
  const direct = await RawMqtt.connect(server, { clientId: "direct" });
  const queued = await RawMqtt.connect(server, kept("queued"));
  const reading = await RawMqtt.connect(server);
  for (const client of [direct, queued, reading]) await client.subscribe("flood", { qos: 0 });
  for (const { socket } of [direct, queued]) socket.pause();
  const count = 64;

  for (let index = 0; index < count; index += 1) {
    expect(await reading.publish("flood", Buffer.alloc(MB, index))).toBe(0);
    expect((await reading.next("publish")).payload[0]).toBe(index);
  }

  const { items } = await server.api.call("listClients");
  const {
    waiting = 0,
    delivered = 0,
    overflowed = 0,
  } = items.find(({ clientId }) => clientId === "direct")?.counts ?? {};
  expect(waiting).toBeLessThanOrEqual(MOST_WAITING_BYTES / MB);
  expect(overflowed).toBeGreaterThan(0);
  expect(waiting + delivered + overflowed).toBe(count);
  // The sockets' buffers in the system take a few.
  expect((await statsOf(server.api, { name: "mqtt/queued" })).waiting).toBeGreaterThan(count / 2);

  queued.socket.resume();
  expect((await queued.messages(count)).map(({ payload }) => payload[0])).toEqual([...Array(count).keys()]);
});
