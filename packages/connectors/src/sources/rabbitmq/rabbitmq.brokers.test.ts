import { randomUUID } from "node:crypto";
import { connectAmqp } from "@respool/testing/brokers/amqp-client";
import { sharedBroker } from "@respool/testing/brokers/shared-brokers";
import type { GetMessage } from "amqplib";
import { expect, onTestFinished, test } from "vitest";
import { aMessage } from "../../testing/samples.ts";
import { replayOf, SourceRig, someSource, startRelay } from "../../testing/source-rig.ts";
import { longBytes, shortBytes } from "./field-table.ts";
import { publishRaw } from "./raw-frames.ts";

const DELIVERED = { kind: "delivered" };

/** A queue with a dead-letter queue, and an ordinary client whose traffic can be read. */
async function setUp(queueArguments: object = {}) {
  const broker = sharedBroker("rabbitmq");
  const relay = await startRelay(broker.url);
  const model = await connectAmqp({ ...broker, url: relay.url });
  onTestFinished(() => model.close());
  const channel = await model.createConfirmChannel();
  const [queue, dead] = [randomUUID(), randomUUID()];
  await channel.assertQueue(dead);
  await channel.assertQueue(queue, {
    deadLetterExchange: "",
    deadLetterRoutingKey: dead,
    arguments: queueArguments,
  });
  async function rejectNext(): Promise<void> {
    await channel.waitForConfirms();
    channel.reject((await channel.get(queue)) as GetMessage, false);
  }
  return {
    rig: new SourceRig(),
    source: someSource({ ...broker, queue: dead }),
    channel,
    queue,
    relay,
    rejectNext,
  };
}

const TYPED: [name: string, type: string, hex: string, shown: string][] = [
  ["int8", "b", "01", "1"],
  ["uint8", "B", "ff", "255"],
  ["int16", "s", "0001", "1"],
  ["uint16", "u", "ffff", "65535"],
  ["int32", "I", "00000001", "1"],
  ["uint32", "i", "ffffffff", "4294967295"],
  ["int64", "l", "0020000000000001", "9007199254740993"],
  ["float", "f", "3f800000", "1"],
  ["double", "d", "3ff0000000000000", "1"],
  ["decimal", "D", "0200000005", "0.05"],
  ["time", "T", "0000000000000001", "1970-01-01T00:00:01.000Z"],
  ["far", "T", "ffffffffffffffff", "18446744073709551615"],
  ["bytes", "x", "0000000200ff", "base64:AP8="],
  ["latin1", "S", "00000001e9", "\ufffd"],
  ["yes", "t", "01", "true"],
  ["void", "V", "", "null"],
  ["__proto__", "F", "0000000701214900000001", '{"!":1}'],
  ["list", "A", "0000000b6201643ff0000000000000", "[1,1]"],
];

test("a replay has the same bytes on the wire, and is known when it comes back", async () => {
  const { rig, source, channel, queue, relay, rejectNext } = await setUp();
  const fields = TYPED.map(([name, type, hex]) =>
    Buffer.concat([shortBytes(name), Buffer.from(type), Buffer.from(hex, "hex")]),
  );
  const before = Buffer.concat([Buffer.of(0xfe, 0xfc), ...["text/csv", "gzip"].map(shortBytes)]);
  const after = Buffer.concat([
    Buffer.of(2, 7),
    ...["correlation", "replies", "id-1"].map(shortBytes),
    Buffer.from("0020000000000001", "hex"),
    ...["order", source.username ?? "", "shop", "cluster"].map(shortBytes),
  ]);
  const body = Buffer.alloc(300_000, "00ff80", "hex");
  await publishRaw(channel, {
    exchange: "",
    routingKey: queue,
    body,
    properties: Buffer.concat([before, longBytes(Buffer.concat(fields)), after]),
  });
  await rejectNext();

  const { letters } = rig.drain(source);
  const letter = await letters.next();
  expect(letter).toMatchObject({
    contentType: "text/csv",
    origin: { queue },
    replayMark: null,
    mayBeRepeat: false,
  });
  expect(letter.headers).toEqual(expect.arrayContaining(TYPED.map(([name, , , shown]) => [name, shown])));
  expect(await rig.output(source).send(replayOf(letter, "rabbitmq"))).toEqual(DELIVERED);

  const start = relay.fromBroker().length;
  const replayed = (await channel.get(queue)) as GetMessage;
  const wire = relay.fromBroker().subarray(start);
  const native = Buffer.from(letter.native, "base64");
  const table = native.subarray(before.length + 4, -after.length);
  const mark = Buffer.from("\x0erespool-replayS\0\0\0\x06mark-1");
  // RabbitMQ 4 sorts the headers, so the mark may be anywhere among them.
  const place = wire.indexOf(mark) - wire.indexOf(before) - before.length - 4;
  const marked = Buffer.concat([table.subarray(0, place), mark, table.subarray(place)]);
  expect(wire.includes(Buffer.concat([before, longBytes(marked), after]))).toBe(true);
  expect(fields.filter((field) => !wire.includes(field))).toEqual([]);
  expect(replayed.content.equals(body)).toBe(true);

  channel.reject(replayed, false);
  const again = await letters.next();
  expect(again.replayMark).toBe("mark-1");
  expect(again.identity).not.toBe(letter.identity);
  expect(again.headers.map(([name]) => name)).not.toContain("respool-replay");
});

test("a replay reaches its origin queue only, and fails for good once that is gone", async () => {
  const { rig, source, channel, queue, rejectNext } = await setUp();
  const { queue: other } = await channel.assertQueue("", { exclusive: true });
  for (const name of [queue, other]) await channel.bindQueue(name, "amq.direct", queue);
  channel.publish("amq.direct", queue, Buffer.from("x"));
  await rejectNext();
  const { letters } = rig.drain(source);
  const rejected = replayOf(await letters.next(), "rabbitmq");
  channel.sendToQueue(source.queue, Buffer.from("y"), {
    CC: other,
    headers: { "x-original-routingKey": queue },
  });
  const republished = replayOf(await letters.next(), "rabbitmq");
  await channel.waitForConfirms();
  await channel.purgeQueue(other);

  const output = rig.output(source);
  for (const message of [rejected, republished]) expect(await output.send(message)).toEqual(DELIVERED);
  expect((await channel.checkQueue(other)).messageCount).toBe(0);
  expect((await channel.deleteQueue(queue)).messageCount).toBe(2);
  const gone = {
    kind: "permanent",
    reason: "refused",
    error: `The queue "${queue}" no longer exists in RabbitMQ`,
  };
  expect(await output.send(rejected)).toEqual(gone);
  expect(await rig.output(source, queue).check?.()).toEqual(gone);
});

test("one message that closes its channel fails no other, and none is sent twice", async () => {
  const { rig, source, channel, queue } = await setUp();
  const native = Buffer.concat([Buffer.of(0, 0x10), shortBytes("somebody")]).toString("base64");
  const forged = replayOf({ body: Buffer.from("x"), contentType: null, headers: [], native }, "rabbitmq");
  const huge = aMessage({ headers: [["trace", "x".repeat(140_000)]] });
  const messages = Array.from({ length: 100 }, (_, number) => [forged, huge][number % 10] ?? aMessage());
  const output = rig.output(source, queue);
  const answers = await Promise.all(messages.map((message) => output.send(message)));
  const refusals = [
    {
      kind: "permanent",
      reason: "refused",
      error: expect.stringContaining("user_id property set to 'somebody'"),
    },
    { kind: "permanent", reason: "too-large", error: expect.stringContaining("headers do not fit") },
  ];
  expect(answers).toEqual(messages.map((_, number) => refusals[number % 10] ?? DELIVERED));
  expect((await channel.checkQueue(queue)).messageCount).toBe(80);
});

test("a body's encoding goes in its property, until an edit removes it", async () => {
  const { rig, source, channel, queue } = await setUp();
  await rig.output(source, source.queue).send(aMessage({ headers: [["Content-Encoding", "gzip"]] }));
  const letter = await rig.drain(source).letters.next();
  for (const headers of [letter.headers, []])
    await rig.output(source, queue).send(replayOf({ ...letter, headers }, "rabbitmq"));
  for (const encoding of ["gzip", undefined])
    expect(((await channel.get(queue)) as GetMessage).properties.contentEncoding).toBe(encoding);
});

test("to change the window of a quorum queue hands nothing back", async () => {
  const { rig, source, channel } = await setUp();
  const queue = randomUUID();
  await channel.assertQueue(queue, { arguments: { "x-queue-type": "quorum" } });
  for (let count = 0; count < 600; count += 1) channel.sendToQueue(queue, Buffer.from(`${count}`));
  await channel.waitForConfirms();
  const { letters, limit } = rig.drain({ ...source, queue }, 0);
  for (let round = 0; round < 60; round += 1) {
    await limit?.(16 + (round % 2));
    for (const letter of await letters.take(10)) {
      expect(letter.mayBeRepeat).toBe(false);
      letter.acknowledge();
    }
  }
});

test("a full queue's nack slows the output, and is not the message's fault", async () => {
  const { rig, source, queue } = await setUp({ "x-max-length": 1, "x-overflow": "reject-publish" });
  const output = rig.output(source, queue);
  expect(await output.send(aMessage())).toEqual(DELIVERED);
  expect(await output.send(aMessage())).toMatchObject({ kind: "throttled" });
});

test.each([
  [{ "x-message-ttl": 0 }, "expired"],
  [{ "x-max-length": 0 }, "gave-up-waiting"],
])("a death by %j is %s, and a test counts it", async (queueArguments, reason) => {
  const { rig, source, channel, queue } = await setUp(queueArguments);
  channel.sendToQueue(queue, Buffer.alloc(0));
  await expect.poll(() => rig.sources.test(source), { timeout: 20_000 }).toEqual({ error: null, waiting: 1 });
  expect(await rig.drain(source).letters.next()).toMatchObject({
    reason,
    origin: { queue },
    mayBeRepeat: false,
  });
});

test("a deleted queue ends the drain and is not made again; a missing virtual host is named", async () => {
  const { rig, source, channel } = await setUp();
  const { events } = rig.drain(source);
  expect(await events.next()).toBe("opened");
  await channel.deleteQueue(source.queue);
  expect(await events.next()).toContain(`the queue "${source.queue}" was deleted`);
  const error = `There is no queue "${source.queue}" in RabbitMQ`;
  expect(await rig.drain(source).events.next()).toBe(error);
  expect(await rig.sources.test(source)).toEqual({ error, waiting: null });
  const elsewhere = await rig.sources.test({ ...source, url: `${source.url}/a%2Fb` });
  expect(elsewhere.error).toContain('the virtual host "a/b" does not exist');
});
