import { signInAs } from "@respool/testing/clients/browser-sign-in";
import { subscribe } from "@respool/testing/clients/event-stream";
import { stockClient } from "@respool/testing/clients/mqtt-client";
import { bodiesOf, publishPacket, RawMqtt } from "@respool/testing/clients/raw-mqtt";
import { stompClient } from "@respool/testing/clients/stomp-socket";
import { newSchema } from "@respool/testing/shared-postgres";
import { startServer } from "@respool/testing/start-server";
import { afterAll, expect, test } from "vitest";

const schema = await newSchema();
const nodes = await Promise.all([1, 2, 3].map(() => startServer({ args: ["--database", schema.url] })));
const [a, b, c] = nodes;
afterAll(async () => {
  await Promise.all(nodes.map((node) => node.stop()));
  await schema.remove();
});

function kept(clientId: string) {
  return { clientId, clean: false, properties: { sessionExpiryInterval: 3_600 } };
}

test("STOMP, MQTT and event-stream subscribers get what another node takes right after their receipt", async () => {
  const [stomp, mqtt] = [await stompClient(a), await stockClient(b)];
  for (const [index, mode] of ["direct", "persistent", "direct", "persistent"].entries()) {
    const publish = (topic: string) =>
      c.api.call("publishBatch", { body: { messages: [{ topic, body: topic, mode }] } });
    await stomp.ask("SUBSCRIBE", { id: `${index}`, destination: `/topic/stomp/${index}` });
    await publish(`stomp/${index}`);
    await mqtt.client.subscribeAsync(`mqtt/${index}`);
    await publish(`mqtt/${index}`);
    const next = await subscribe(a.api, { topic: `events/${index}` });
    await publish(`events/${index}`);

    expect((await stomp.next("MESSAGE")).text).toBe(`stomp/${index}`);
    expect((await mqtt.next()).topic).toBe(`mqtt/${index}`);
    expect(await next()).toMatchObject({ body: `events/${index}` });
  }
});

test("the link that any node printed creates the administrator, once, and a sign-in holds on all", async () => {
  const ada = { name: "ada", password: "a long enough password" };
  const setUp = ({ setupUrl }: typeof a) =>
    b.api.withToken(null).send("setUp", { body: { ...ada, code: new URL(setupUrl).hash.slice(1) } });
  expect(await schema.query('select 1 from "setupCodes"')).toHaveLength(3);
  expect((await setUp(a)).status).toBe(201);
  expect((await setUp(c)).ok).toBe(false);

  const headers = await signInAs(a.api, ada.name, ada.password);
  expect((await c.api.withToken(null).call("getSession", { headers })).name).toBe("ada");
  await b.api.withToken(null).send("signOut", { headers });
  expect((await c.api.withToken(null).refusal("getSession", { headers })).status).toBe(401);
});

test("a token that is revoked on one node is refused on another, and its connections and polls there end", async () => {
  const grants = { default: ["read", "messages:consume"] };
  const { id, token } = await a.api.call("createToken", { body: { name: "device", grants } });
  const client = await RawMqtt.connect(b, { token });
  const params = { name: "polled" };
  await a.api.call("putQueue", { params, body: {} });
  const poll = b.api.withToken(token).refusal("receive", { params, body: { waitMs: 20_000 } });
  await expect.poll(async () => (await b.api.call("getQueue", { params })).stats.consumers).toBe(1);

  await a.api.call("revokeToken", { params: { id } });
  await a.api.call("publishToQueue", { params, body: "secret" });

  expect((await poll).status).toBe(401);
  expect((await b.api.withToken(token).refusal("listQueues")).status).toBe(401);
  expect(await client.rest()).toMatchObject([{ cmd: "disconnect", reasonCode: 0x87 }]);
});

test("a client id is taken over from another node, with its session; of rivals, one stays", async () => {
  const first = await RawMqtt.connect(a, kept("roamer"));
  await first.subscribe("roam");
  const second = await stockClient(b, kept("roamer"));
  expect(await first.rest()).toMatchObject([{ cmd: "disconnect", reasonCode: 0x8e }]);
  await (await RawMqtt.connect(c)).publish("roam", "found you");
  expect(`${(await second.next()).payload}`).toBe("found you");

  const rivals = await Promise.all([...nodes, ...nodes].map((node) => RawMqtt.connect(node, kept("rival"))));
  const answers = await Promise.allSettled(rivals.map((rival) => rival.drain()));
  expect(answers.filter(({ status }) => status === "fulfilled")).toHaveLength(1);
});

test("QoS 2 goes on where it was, both ways, when a session resumes on another node", async () => {
  const first = await RawMqtt.connect(a, kept("exact"));
  await first.subscribe("to-exact", { qos: 2 });
  const other = await RawMqtt.connect(c);
  await other.subscribe("from-exact");
  for (const body of ["received", "in doubt"]) await other.publish("to-exact", body, { qos: 2 });
  const [received, inDoubt] = await first.messages(2);
  await first.ack("pubrec", received).next("pubrel");
  const sent = publishPacket("from-exact", "once", { qos: 2, messageId: 7 });
  await first.send(sent).next("pubrec");

  const second = await RawMqtt.connect(b, kept("exact"));

  expect((await second.next("pubrel")).messageId).toBe(received.messageId);
  expect(await second.next("publish")).toMatchObject({ ...inDoubt, dup: true });
  await second.send({ ...sent, dup: true }).next("pubrec");
  expect((await second.ack("pubrel", sent).next("pubcomp")).reasonCode).toBe(0);
  await second.publish("from-exact", "last");
  expect(bodiesOf(await other.messages(2))).toEqual(["once", "last"]);
});

test("a retained message is there on every node", async () => {
  await (await stockClient(a)).client.publishAsync("door", "open", { qos: 1, retain: true });
  const { client, next } = await stockClient(b);
  await client.subscribeAsync("door");
  expect(await next()).toMatchObject({ payload: Buffer.from("open"), retain: true });
});

test("when a node is killed, each will of its clients is published once, and their sessions live on", async () => {
  const watcher = await RawMqtt.connect(a);
  await watcher.subscribe("wills");
  const names = Array.from({ length: 20 }, (_, index) => `device-${index}`);
  for (const [index, name] of names.entries())
    await stockClient(c, { clientId: name, will: { topic: "wills", payload: name, qos: index % 2 } });
  await (await RawMqtt.connect(c, kept("orphan"))).subscribe("orphan");

  await c.kill("SIGKILL");

  await watcher.publish("orphan", "meanwhile");
  const resumed = await RawMqtt.connect(b, kept("orphan"));
  expect(bodiesOf(await resumed.messages(1))).toEqual(["meanwhile"]);
  const wills = await watcher.messages(names.length);
  await expect
    .poll(() => schema.query(`select 1 from "mqttSessions" where "clientId" like 'device-%'`))
    .toEqual([]);
  await resumed.publish("wills", "no more");
  expect(bodiesOf([...wills, await watcher.next("publish")]).sort()).toEqual([...names, "no more"].sort());
  expect(a.output() + b.output()).not.toContain('"level":"error"');
});
