import { once } from "node:events";
import { createServer } from "node:net";
import { causeOf, newQueue, only, receiveAll, statsOf } from "@respool/testing/arrange";
import { type LocalServer, serverForFile, serverForTest, serverOn } from "@respool/testing/start-in-process";
import { STORES, testOn } from "@respool/testing/stores";
import { expect, onTestFinished, test } from "vitest";

const { api, clock } = await serverForFile();
const far = await serverForFile();
const PATIENT = { timeout: 20_000 };

function outputTo({ ports, adminToken }: LocalServer) {
  return {
    type: "mqtt",
    url: `mqtt://127.0.0.1:${ports.mqtt}`,
    username: "default",
    password: adminToken,
  } as const;
}

testOn("SQLite").each([
  ["5", 1],
  ["5", 2],
  ["3.1.1", 1],
] as const)("MQTT %s at QoS %i carries the bytes under a prefixed topic", async (version, qos) => {
  const topicPrefix = `site/${version}/${qos}/`;
  const target = await newQueue(far.api, { subscriptions: [`${topicPrefix}>`] });
  const params = await newQueue(api, { output: { ...outputTo(far), version, qos, topicPrefix } });
  expect(await api.call("testOutput", { params })).toMatchObject({ delivered: true });
  const headers = { "content-type": "application/x-thing", "respool-header-site": "Z%C3%BCrich" };
  await api.call("publishToQueue", { params, headers, body: Buffer.from("08FFFE0080", "hex") });
  await expect.poll(async () => (await api.call("getQueue", { params })).totals.delivered, PATIENT).toBe(1);
  expect(only(await receiveAll(far.api, target))).toMatchObject({
    topic: `${topicPrefix}$queue/${params.name}`,
    bodyBase64: "CP/+AIA=",
    ...(version === "5" && { contentType: "application/x-thing", headers: { site: "Zürich" } }),
  });
});

test.each(STORES)(
  "on %s, a PUBACK's error gives one cause, which is replayed once it is mended",
  async (store) => {
    const { api } = await serverOn(store);
    const later = { name: `later-${store}` };
    const params = await newQueue(api, { output: { ...outputTo(far), topic: `$queue/${later.name}` } });
    for (const body of ["a", "b"]) await api.call("publishToQueue", { params, body: Buffer.from(body) });
    await expect.poll(() => statsOf(api, params), PATIENT).toMatchObject({ failed: 2 });
    const cause = await causeOf(api, params);
    expect(cause).toMatchObject({ reason: "refused", output: `127.0.0.1:${far.ports.mqtt}` });
    expect(JSON.stringify(cause)).toMatch(/MQTT 0x\w\w .*later/);

    await far.api.call("putQueue", { params: later, body: {} });
    await api.call("replayCause", { params: cause, body: { through: cause.through } });
    await expect.poll(async () => (await api.call("getQueue", { params })).totals.delivered, PATIENT).toBe(2);
    expect((await receiveAll(far.api, later)).map(({ body }) => body).sort()).toEqual(["a", "b"]);
  },
);

testOn("SQLite")(
  "a full queue slows the output, a wrong password is permission-lost, and a wildcard is refused",
  async () => {
    const target = await newQueue(far.api, { maxMessages: 1 });
    await far.api.call("publishToQueue", { params: target, body: Buffer.from("first") });
    const topic = `$queue/${target.name}`;
    const full = await newQueue(api, { maxAttempts: 1, output: { ...outputTo(far), topic } });
    await api.call("publishToQueue", { params: full, body: Buffer.from("x") });
    await expect
      .poll(() => api.call("getQueue", { params: full }), PATIENT)
      .toMatchObject({
        output: { slowed: { error: expect.stringContaining("Quota exceeded") } },
        stats: { failed: 0 },
      });
    await api.call("deleteQueue", { params: full });
    for (const [name, settings, reason, error] of [
      ["locked", { topic, password: "wrong-token" }, "permission-lost", "MQTT 0x8"],
      ["a+b", {}, "refused", "the topic contains + or #"],
    ] as const) {
      const params = { name };
      await api.call("putQueue", {
        params,
        body: { maxAttempts: 1, output: { ...outputTo(far), ...settings } },
      });
      await api.call("publishToQueue", { params, body: Buffer.from("x") });
      await expect.poll(() => statsOf(api, params), PATIENT).toMatchObject({ failed: 1 });
      expect(only((await api.call("listFailures", { query: { queue: name } })).items)).toMatchObject({
        reason,
        error: expect.stringContaining(error),
      });
    }
  },
);

testOn("SQLite")("a broker that goes makes the output down, and the message then arrives once", async () => {
  const other = await serverForTest();
  const target = await newQueue(other.api);
  const params = await newQueue(api, { output: { ...outputTo(other), topic: `$queue/${target.name}` } });
  await api.call("publishToQueue", { params, body: Buffer.from("before") });
  await expect.poll(async () => (await api.call("getQueue", { params })).totals.delivered, PATIENT).toBe(1);

  // The restart gives it another port, and the old one is held here so that nobody else is reached.
  const oldPort = other.ports.mqtt;
  await other.restart();
  const closing = createServer((socket) => socket.destroy()).listen(oldPort, "127.0.0.1");
  await once(closing, "listening");
  onTestFinished(() => void closing.close());
  await api.call("publishToQueue", { params, body: Buffer.from("during") });
  await expect
    .poll(async () => (await api.call("getQueue", { params })).output?.down?.error, PATIENT)
    .toContain("Cannot connect");

  await api.call("patchQueue", { params, body: { output: outputTo(other) } });
  clock.advance(1_000);
  await expect.poll(async () => (await api.call("getQueue", { params })).totals.delivered, PATIENT).toBe(2);
  expect((await receiveAll(other.api, target)).map(({ body }) => body)).toEqual(["before", "during"]);
});

testOn("SQLite")(
  "the password is kept when a queue is sent back, and goes when the type changes",
  async () => {
    const params = await newQueue(api, { output: outputTo(far) });
    const queue = await api.call("getQueue", { params });
    expect(JSON.stringify(queue)).not.toContain(far.adminToken);
    expect(await api.call("putQueue", { params, body: queue })).toEqual(queue);
    const output = {
      type: "postgres" as const,
      url: `postgres://ann@127.0.0.1:${far.ports.mqtt}/shop`,
      table: "t",
      columns: [{ name: "a" }],
    };
    expect((await api.call("patchQueue", { params, body: { output } })).output).toMatchObject({
      name: "t",
      hasPassword: false,
    });
  },
);
