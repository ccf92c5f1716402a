import { newQueue, only, receiveAll, statsOf } from "@respool/testing/arrange";
import { ackOf, stompClient, stompFrame, texts } from "@respool/testing/clients/stomp-socket";
import { serverForFile } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

const server = await serverForFile();
const { api, clock } = server;

async function aQueue(settings = {}): Promise<{ params: { name: string }; destination: string }> {
  const params = await newQueue(api, settings);
  return { params, destination: `/queue/${params.name}` };
}

test("field fault, length in characters: lengths count bytes, however the frame is split", async () => {
  const { destination } = await aQueue();
  const client = await stompClient(server);
  await client.ask("SUBSCRIBE", { destination, id: "1" });
  for (const byte of stompFrame("SEND", { destination, "content-length": "4", sign: "€" }, "€5")) {
    await new Promise((resolve) => client.socket.write(Buffer.of(byte), () => setImmediate(resolve)));
  }
  expect(await client.next()).toMatchObject({ text: "€5", headers: { "content-length": "4", sign: "€" } });
  expect(await client.refusal("SEND", { destination, "content-length": "2" }, "€5")).toContain("count bytes");
});

test("G5: a user's headers pass unchanged, repeats and order too, and the first of a protocol header counts", async () => {
  const { destination } = await aQueue();
  const client = await stompClient(server);
  const own = [
    "correlation-id:7",
    "reply-to:/queue/answers",
    "priority:9",
    "a\\cb: x\\r\\n\\\\ ",
    "n:1",
    "n:2",
    "e:",
  ];
  client.socket.write(
    ["SEND", `destination:${destination}`, "destination:/queue/no", ...own, "", "hi\0"].join("\r\n"),
  );
  await client.ask("SUBSCRIBE", { destination, id: "s\\c1" });

  const { lines, headers } = await client.next("MESSAGE");
  expect(lines.slice(-own.length - 1, -1)).toEqual(own);
  expect(headers).toMatchObject({
    destination,
    subscription: "s\\c1",
    persistent: "true",
    redelivered: "false",
    expires: "0",
    timestamp: `${clock.now()}`,
  });
});

test.each([
  ["1.0", ["x\\cy:a:b\\n\\nc\\\ufffd"]],
  ["1.1", ["x\\cy:a\\cb\\n\\nc\\\\\ufffd"]],
  ["1.2", ["x\\cy:a\\cb\\n\\nc\\\\\ufffd"]],
])("in %s a header can neither break a frame nor pass for the broker's", async (version, escaped) => {
  const { params, destination } = await aQueue();
  const headers = { "x:y": "a:b\n\nc\\\0", ack: "forged", " content-length": "0", destination: "/queue/no" };
  await api.call("publishBatch", { body: { messages: [{ queue: params.name, body: "whole", headers }] } });
  const client = await stompClient(server, { "accept-version": version });
  await client.ask("SUBSCRIBE", { destination, id: "1" });

  const message = await client.next("MESSAGE");
  expect(message.lines.slice(-5)).toEqual([
    ...escaped,
    "respool-header-ack:forged",
    "respool-header- content-length:0",
    "respool-header-destination:/queue/no",
    "content-length:5",
  ]);
  expect(message.headers.ack).toBeUndefined();
});

test("expires is taken against the sender's own clock, when it gives one", async () => {
  const { params, destination } = await aQueue();
  const client = await stompClient(server);
  const now = clock.now();
  await client.ask("SEND", { destination, timestamp: "1000", expires: "61000" }, "wrong clock");
  await client.ask("SEND", { destination, expires: `${now - 1}` }, "too late");
  await client.ask("SEND", { destination, expires: `${now + 5_000}` }, "no timestamp");
  await client.ask("SEND", { destination, expires: "9223372036854775807" }, "never");
  await client.ask("SUBSCRIBE", { destination, id: "1" });

  expect(
    (await client.messages(3)).map(({ text, headers }) => [text, Number(headers.expires) - now]),
  ).toEqual([
    ["wrong clock", 60_000],
    ["no timestamp", 5_000],
    ["never", 100 * 365 * 86_400_000],
  ]);
  expect((await statsOf(api, params)).failed).toBe(1);
});

test("receipts come in order, and those before a refusal still come", async () => {
  const { destination } = await aQueue();
  const closed = await aQueue({ incoming: false });
  const client = await stompClient(server);
  client.write("SEND", { destination, receipt: "1" });
  client.write("BEGIN", { transaction: "t", receipt: "2" });
  client.write("SEND", { destination: closed.destination, receipt: "3" });
  client.write("ABORT", { transaction: "t", receipt: "4" });
  await client.closed;

  expect([await client.next(), await client.next(), await client.next()]).toMatchObject([
    { command: "RECEIPT", headers: { "receipt-id": "1" } },
    { command: "RECEIPT", headers: { "receipt-id": "2" } },
    { command: "ERROR", headers: { "receipt-id": "3", code: "incoming-off" } },
  ]);
  await expect(client.next()).rejects.toThrow("Closed");
});

test("G1: the receipt of DISCONNECT comes when all before it is stored", async () => {
  const { params, destination } = await aQueue();
  const client = await stompClient(server);
  for (let count = 0; count < 200; count += 1) client.write("SEND", { destination });
  await client.ask("DISCONNECT");
  expect((await statsOf(api, params)).waiting).toBe(200);
  await client.closed;
});

test("a full queue withholds the receipt, and the same client's ACK makes room", async () => {
  const { params, destination } = await aQueue({ maxMessages: 1 });
  const client = await stompClient(server);
  await client.ask("SEND", { destination }, "first");
  client.write("SEND", { destination, receipt: "withheld" }, "second");
  client.write("SUBSCRIBE", { destination, id: "1", ack: "client" });
  const first = await client.next();
  expect(first.text).toBe("first");
  expect(await statsOf(api, params)).toMatchObject({ waiting: 0, inFlight: 1 });

  client.write("ACK", ackOf(first));
  expect((await client.next("RECEIPT")).headers["receipt-id"]).toBe("withheld");
  expect((await client.next("MESSAGE")).text).toBe("second");
});

test("a client that floods a full queue is closed with the reason", async () => {
  const { params, destination } = await aQueue({ maxMessages: 1 });
  const client = await stompClient(server);
  await client.ask("SEND", { destination });
  for (let count = 0; count < 20; count += 1)
    client.write("SEND", { destination }, Buffer.alloc(2 ** 20, "x"));
  expect(await client.next()).toMatchObject({ command: "ERROR", headers: { code: "queue-full" } });
  expect((await statsOf(api, params)).waiting).toBe(1);
});

test("frames that wait for their receipts are bounded, and below the bound all get them", async () => {
  const { params, destination } = await aQueue({ maxMessages: 1 });
  await api.call("publishToQueue", { params, body: "fills it" });
  const padding = "x".repeat(2 ** 16);
  const behindFullQueue = async (megabytes: number) => {
    const client = await stompClient(server);
    client.write("SEND", { destination, receipt: "withheld" });
    for (let count = 0; count < megabytes * 16; count += 1)
      client.write(count % 2 ? "ABORT" : "BEGIN", { transaction: "t", receipt: `${count}`, padding });
    return client;
  };

  const error = await (await behindFullQueue(32)).next();
  expect(error).toMatchObject({ command: "ERROR", headers: { code: "too-large" } });
  expect(error.text).toContain("Over 32 MB of frames wait for their receipts");
  expect((await statsOf(api, params)).waiting).toBe(1);

  const patient = await behindFullQueue(31);
  // The MESSAGE shows that the server has read all before this frame.
  patient.write("SUBSCRIBE", { destination, id: "2" });
  expect((await patient.next()).text).toBe("fills it");
  for (const receipt of ["withheld", ...Array(31 * 16).keys()])
    expect((await patient.next("RECEIPT")).headers["receipt-id"]).toBe(`${receipt}`);
});

test("JMSXGroupID is the partition key", async () => {
  const { destination } = await aQueue({ partitions: 64 });
  const client = await stompClient(server);
  for (const text of ["a1", "a2", "b1"])
    await client.ask("SEND", { destination, JMSXGroupID: text.charAt(0) }, text);
  await client.ask("SUBSCRIBE", { destination, id: "1", ack: "client-individual" });
  const held = await client.messages(2);
  expect(texts(held)).toEqual(["a1", "b1"]);
  await client.ask("ACK", ackOf(held[0]));
  expect(await client.next()).toMatchObject({ text: "a2", headers: { JMSXGroupID: "a" } });
});

test("a queue is created on first use, also the consumer queue of a virtual topic", async () => {
  const client = await stompClient(server);
  await client.ask("SEND", { destination: "/queue/first.use" }, "kept");
  expect(only(await receiveAll(api, { name: "first.use" })).body).toBe("kept");

  await client.ask("SUBSCRIBE", { destination: "/queue/Consumer.A.VirtualTopic.Orders", id: "1" });
  await client.ask("SEND", { destination: "/topic/VirtualTopic.Orders" }, "fanned out");
  expect(await client.next()).toMatchObject({
    text: "fanned out",
    headers: { "original-destination": "/topic/VirtualTopic.Orders" },
  });
});

test.each([
  ["SEND", { AMQ_SCHEDULED_DELAY: "5000" }, "AMQ_SCHEDULED_DELAY is a header that is not supported"],
  ["SEND", { "reply-to": "/temp-queue/a" }, "reply-to names a temporary destination"],
  ["SEND", { destination: "/temp-topic/a" }, "destination names a temporary destination"],
  ["SEND", { destination: "/queue/a,/queue/b" }, "destination is a list"],
  ["SEND", { destination: "orders" }, "must be /queue/NAME or /topic/NAME"],
  ["SEND", { destination: `/topic/${"a/".repeat(200)}` }, "at most 128 levels"],
  ["SEND", { expires: "tomorrow" }, "expires must be a whole number"],
  ["SEND", { "deliver-to-one": "true", persistent: "true" }, "deliver-to-one is only for direct messages"],
  ["SEND", { big: "x".repeat(65 * 1024) }, "over the limit of 64 KB"],
  ["SEND", { transaction: "none" }, "has not begun"],
  ["SUBSCRIBE", { selector: "colour = 'red'" }, "selector is a header that is not supported"],
  ["SUBSCRIBE", { browser: "true" }, "browser is a header that is not supported"],
  ["SUBSCRIBE", { destination: "/queue/orders.>" }, "has wildcards"],
  ["SUBSCRIBE", { destination: "/topic/a.#" }, 'has the level "#"'],
  ["SUBSCRIBE", { ack: "later" }, "ack must be"],
  ["SUBSCRIBE", { id: "" }, "id is a header that SUBSCRIBE needs"],
  ["SUBSCRIBE", { "activemq.subscriptionName": "s" }, "client-id must be given"],
  ["UNSUBSCRIBE", {}, 'There is no subscription "1"'],
  ["ACK", {}, 'holds no message "1"'],
  ["CONNECT", {}, "signed in already"],
  ["PURGE", {}, '"PURGE" is not a command'],
])("%s is refused (%#): $2", async (command, headers, words) => {
  const client = await stompClient(server);
  expect(await client.refusal(command, { destination: "/topic/a", id: "1", ...headers })).toContain(words);
  expect(server.logged).toEqual([]);
});
