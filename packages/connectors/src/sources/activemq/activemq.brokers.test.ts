import { randomUUID } from "node:crypto";
import { sendByJms } from "@respool/testing/brokers/jms-client";
import { sharedBroker } from "@respool/testing/brokers/shared-brokers";
import { expect, onTestFinished, test } from "vitest";
import { AddressGuard } from "../../network/address-guard.ts";
import { aMessage } from "../../testing/samples.ts";
import { Arrivals, replayOf, SourceRig, someSource } from "../../testing/source-rig.ts";
import { SourceOutput } from "../source-output.ts";
import { ActiveMq } from "./activemq.ts";
import type { Frame } from "./frame.ts";
import { StompConnection } from "./stomp-connection.ts";

/** A queue with a dead-letter queue of its own, and a client of both. */
async function setUp() {
  const queue = `own.${randomUUID()}`;
  const source = someSource({ ...sharedBroker("activemq"), queue: `DLQ.${queue}` });
  const frames = new Arrivals<Frame>();
  const client = new StompConnection(source, new AddressGuard(() => null), { message: frames.add });
  onTestFinished(() => client.close());
  await client.opened;
  const send = (headers: Record<string, string>, body: Buffer): Promise<void> =>
    client.request(
      "SEND",
      Object.entries({ destination: `/queue/${queue}`, persistent: "true", ...headers }),
      body,
    );
  await client.request("SUBSCRIBE", [
    ["id", "1"],
    ["destination", `/queue/${queue}`],
    ["ack", "client-individual"],
  ]);
  async function refuseNext(): Promise<{ headers: Record<string, string>; body: Buffer }> {
    const { headers, body } = await frames.next();
    const { ack = "", "message-id": _id, timestamp: _time, ...rest } = Object.fromEntries(headers);
    client.send("NACK", [["id", ack]]);
    return { headers: rest, body };
  }
  return { rig: new SourceRig(), source, queue, client, frames, send, refuseNext };
}

test.each([
  ["text", {}, Buffer.from("é\n")],
  ["bytes", { "content-length": "3" }, Buffer.of(0, 255, 10)],
  ["text with a length", { "amq-msg-type": "text", "content-length": "3" }, Buffer.from("a\0b")],
  ["empty text with a length", { "amq-msg-type": "text", "content-length": "0" }, Buffer.alloc(0)],
  ["text as Java writes an emoji", {}, Buffer.from("eda0bdedb880", "hex")],
  ["empty bytes", { "content-length": "0" }, Buffer.alloc(0)],
])(
  "a replay of %s is the message that was refused, and is known when it comes back",
  async (_, length, body) => {
    const { rig, source, queue, send, refuseNext } = await setUp();
    const own = {
      "correlation-id": "c:1",
      "reply-to": "/queue/replies",
      type: "order",
      priority: "7",
      path: " C:\\new\r\n ",
    };
    await send({ ...own, ...length, "content-type": "text/csv", expires: "99999999999999" }, body);
    const original = await refuseNext();
    expect(original).toMatchObject({ headers: own, body });

    const { letters } = rig.drain(source);
    const letter = await letters.next();
    expect(letter).toMatchObject({
      body,
      origin: { queue },
      reason: "refused",
      error: "Rejected by a consumer",
    });
    letter.acknowledge();
    expect(await rig.output(source).send(replayOf(letter, "activemq"))).toEqual({ kind: "delivered" });
    expect(await refuseNext()).toEqual({
      body,
      headers: { ...original.headers, "respool-replay": "mark-1" },
    });
    const again = await letters.next();
    expect(again).toMatchObject({ replayMark: "mark-1", origin: { queue } });
    expect(again.identity).not.toBe(letter.identity);
  },
);

test("an expired message is replayed without its past expiry or its cause", async () => {
  const { rig, source, queue, send, refuseNext } = await setUp();
  await send({ expires: "1" }, Buffer.from("late"));
  const letter = await rig.drain(source).letters.next();
  expect(letter).toMatchObject({ origin: { queue }, reason: "expired", error: "Expired in the queue" });
  await rig.clock.advance(2);
  await rig.output(source).send(replayOf(letter, "activemq"));
  const { headers } = await refuseNext();
  expect(headers.expires).toBe("0");
  expect(Object.keys(headers).filter((name) => /^(dlq|original)/.test(name))).toEqual([]);
});

test("a message whose body STOMP may have hidden is passed over", async () => {
  const { rig, source, send } = await setUp();
  const destination = `/queue/${source.queue}`;
  await send({ destination }, Buffer.alloc(0));
  await send({ destination, dlqDeliveryFailureCause: "No such lot: 7" }, Buffer.from("second"));
  expect(await rig.drain(source).letters.next()).toMatchObject({
    body: Buffer.from("second"),
    error: "No such lot: 7",
  });
});

/** What a consumer of the dead-letter queue gets. */
async function remaining({ source, client, frames }: Awaited<ReturnType<typeof setUp>>, count: number) {
  await client.request("SUBSCRIBE", [
    ["id", "2"],
    ["destination", `/queue/${source.queue}`],
  ]);
  return (await frames.take(count)).map(({ headers, body }) => ({
    ...Object.fromEntries(headers),
    body: String(body),
  }));
}

test("a JMS message with a property that STOMP uses itself stays, and is counted", async () => {
  const { rig, source } = await setUp();
  const names = "type destination subscription transaction timestamp receipt priority ack expires message-id";
  const colliding = [
    ...names.split(" ").map((name) => [name, "high"]),
    ...["2", "9999"].map((length) => ["content-length", length]),
    ["a:b", "c"],
  ];
  await sendByJms(
    [...colliding, ["lot", "7"]].map(([name = "", value = ""]) => [
      source.queue,
      `of ${name} 😀`,
      name,
      value,
    ]),
  );

  for (const isFirst of [true, false]) {
    const { letters, left, close } = rig.drain(source);
    const { count, reasons = [] } = (await left.next()) ?? {};
    expect(count).toBe(colliding.length);
    for (const name of [...names.split(" "), "content-length"])
      expect(reasons.map(({ reason }) => reason)).toContain(
        `with a property named "${name}", which STOMP uses itself`,
      );
    if (isFirst) {
      const letter = await letters.next();
      expect(letter.headers).toContainEqual(["lot", "7"]);
      letter.acknowledge();
    }
    await close();
  }
}, 90_000);

test("no test, reconnect or closed drain delivers a message that Respool has not taken", async () => {
  const setting = await setUp();
  const { rig, source, send } = setting;
  const destination = `/queue/${source.queue}`;
  for (const body of ["", "taken", "offered"]) await send({ destination }, Buffer.from(body));
  for (const round of [1, 2, 3]) {
    await rig.sources.test(source);
    const { letters, left, close } = rig.drain(source);
    expect(await left.next()).toMatchObject({
      count: 1,
      reasons: [{ reason: expect.stringContaining("empty body") }],
    });
    if (round === 3) (await letters.next()).acknowledge();
    await close();
  }
  const rest = await remaining(setting, 2);
  expect(rest.map(({ body }) => body)).toEqual(["", "offered"]);
  expect(rest.filter((message) => "redelivered" in message)).toEqual([]);
});

test("hundreds of messages that stay hide none behind them, and leave the count when they are moved", async () => {
  const setting = await setUp();
  const { rig, source, send } = setting;
  const to = { destination: `/queue/${source.queue}`, persistent: "false" };
  for (let count = 0; count < 450; count += 1) await send(to, Buffer.alloc(0));
  await send(to, Buffer.from("behind"));
  const { letters, left } = rig.drain(source);
  const letter = await letters.next();
  expect(String(letter.body)).toBe("behind");
  await remaining(setting, 451);
  letter.acknowledge();
  while ((await left.next()) !== null);
}, 60_000);

test("two nodes drain a backlog of several browses, and know each message by one identity", async () => {
  const { rig, source, client, send } = await setUp();
  const destination = `/queue/${source.queue}`;
  for (let count = 1; count < 1_000; count += 1)
    client.send("SEND", [["destination", destination]], Buffer.from(`${count}`));
  await send({ destination }, Buffer.from("last"));
  const bodies = new Map<string | null, string>();
  const drains = [1, 2].map(() =>
    rig.sources.drain(
      source,
      {
        opened() {},
        left() {},
        ended: (error) => bodies.set(error, error),
        letter({ identity, body, acknowledge }) {
          bodies.set(identity, String(body));
          acknowledge();
        },
      },
      0,
    ),
  );
  const close = () => Promise.all(drains.map((drain) => drain.close()));
  onTestFinished(async () => void (await close()));
  await expect.poll(() => new Set(bodies.values()).size, { timeout: 50_000 }).toBe(1_000);
  await close();
  expect(bodies.size).toBe(1_000);
  await send({ destination }, Buffer.from("new"));
  expect(String((await rig.drain(source).letters.next()).body)).toBe("new");
}, 60_000);

test("an old error is not shown for a new death", async () => {
  const { rig, source, queue, send, refuseNext } = await setUp();
  const named = { ...source, errorHeader: "why", originHeader: "from" };
  await send({ destination: `/queue/${source.queue}`, why: "no stock", from: queue }, Buffer.from("x"));
  const { letters } = rig.drain(named);
  const letter = await letters.next();
  letter.acknowledge();
  await rig.output(named).send(replayOf(letter, "activemq"));
  await refuseNext();
  expect(await letters.next()).toMatchObject({ error: "Rejected by a consumer", replayMark: "mark-1" });
});

test("an origin's consumers are counted, and one of wildcards is not taken for none", async () => {
  const { rig, source, queue, client, send } = await setUp();
  await send({ destination: `/queue/${queue}.eu` }, Buffer.from("x"));
  const consumers = async (name: string) => (await rig.sources.inspect(source, name)).consumers;
  expect([await consumers(queue), await consumers(`${queue}.eu`)]).toEqual([1, 0]);
  await client.request("UNSUBSCRIBE", [["id", "1"]]);
  await expect.poll(() => consumers(queue), { timeout: 20_000 }).toBe(0);
  await client.request("SUBSCRIBE", [
    ["id", "2"],
    ["destination", `/queue/${queue}.*`],
  ]);
  await expect.poll(() => consumers(`${queue}.eu`), { timeout: 20_000 }).toBeNull();
});

test("a send that flow control holds back is an outage, and its retry does not double it", async () => {
  const { rig, source, client, frames } = await setUp();
  const queue = `tight.${randomUUID()}`;
  const sender = new ActiveMq(source, new AddressGuard(() => null), rig.clock).openSender(queue);
  const broker = { maxSenders: 1, openSender: () => sender };
  const output = new SourceOutput(broker, { queue, timeoutMs: 5_000, password: null, clock: rig.clock });
  onTestFinished(() => output.close());
  const [first, held, last] = ["first", "held", "last"].map((text) => aMessage({ body: Buffer.from(text) }));
  await output.send(first);
  const answer = output.send(held);
  await expect.poll(() => sender.stall, { timeout: 20_000 }).not.toBeNull();
  await rig.clock.advance(5_000);
  expect(await answer).toMatchObject({ kind: "unreachable", error: expect.stringContaining("holding back") });

  await client.request("SUBSCRIBE", [
    ["id", "2"],
    ["destination", `/queue/${queue}`],
  ]);
  for (const message of [held, last]) expect(await output.send(message)).toEqual({ kind: "delivered" });
  expect((await frames.take(3)).map(({ body }) => String(body))).toEqual(["first", "held", "last"]);
});
