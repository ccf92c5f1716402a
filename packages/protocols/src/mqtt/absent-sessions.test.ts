import { statsOf } from "@respool/testing/arrange";
import { RawMqtt } from "@respool/testing/clients/raw-mqtt";
import { serverForTest } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

const SESSIONS = 10;

test("sessions whose connections broke share Overflow, and stop no publisher when it is full", async () => {
  const server = await serverForTest();
  const { api } = server;
  await api.call("patchWorkspace", { body: { overflow: { maxSpoolMb: 1 } } });
  for (let number = 0; number < SESSIONS; number++) {
    const params = { name: `mqtt/${number}` };
    const properties = { sessionExpiryInterval: 86_400 };
    const client = await RawMqtt.connect(server, { clientId: String(number), clean: false, properties });
    await client.subscribe("t", { qos: 1 });
    await client.drop();
    await api.call("patchQueue", { params, body: { maxMessages: 1 } });
    await expect.poll(() => statsOf(api, params)).toMatchObject({ consumers: 0 });
  }

  const messages = Array.from({ length: 12 }, () => ({ topic: "t", body: "x".repeat(100_000) }));
  await api.call("publishBatch", { body: { messages } });

  expect(await api.call("getQueue", { params: { name: "mqtt/0" } })).toMatchObject({
    stats: { waiting: 1, overflow: 9 },
    totals: { dropped: 2 },
  });
});
