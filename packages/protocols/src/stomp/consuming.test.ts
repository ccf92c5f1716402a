import { causeOf, newQueue, only, receiveAll, statsOf } from "@respool/testing/arrange";
import {
  ackOf,
  type StompFrame,
  type StompHeaders,
  stompClient,
  texts,
} from "@respool/testing/clients/stomp-socket";
import { serverForFile } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

const server = await serverForFile();
const { api, clock } = server;

/** A queue with the messages "1" to `count`, and a client that has subscribed to it. */
async function reading(count: number, subscribe: StompHeaders, { version = "1.2", settings = {} } = {}) {
  const params = await newQueue(api, { retryDelayMs: 0, ...settings });
  const destination = `/queue/${params.name}`;
  const messages = Array.from({ length: count }, (_, index) => ({
    queue: params.name,
    body: `${index + 1}`,
  }));
  await api.call("publishBatch", { body: { messages } });
  const client = await stompClient(server, { "accept-version": version });
  await client.ask("SUBSCRIBE", { destination, id: "s", ...subscribe });
  return { params, destination, client };
}

test("auto settles each message as it is sent", async () => {
  const { params, client } = await reading(5, { "activemq.prefetchSize": "2", selector: "" });
  expect(texts(await client.messages(5))).toEqual(["1", "2", "3", "4", "5"]);
  await client.ask("DISCONNECT");
  expect(await statsOf(api, params)).toMatchObject({ waiting: 0, inFlight: 0 });
});

test.each([
  ["1.0", "client", ["3"]],
  ["1.1", "client", ["3"]],
  ["1.2", "client", ["3"]],
  ["1.0", "client-individual", ["1", "3"]],
  ["1.1", "client-individual", ["1", "3"]],
  ["1.2", "client-individual", ["1", "3"]],
])("in %s with %s, an ACK of the second leaves %j", async (version, ack, left) => {
  const { params, client } = await reading(3, { ack }, { version });
  const [, second] = await client.messages(3);
  const byId = { "message-id": second?.headers["message-id"] ?? "" };
  await client.ask("ACK", { "1.0": byId, "1.1": { ...byId, subscription: "s" } }[version] ?? ackOf(second));
  expect((await statsOf(api, params)).inFlight).toBe(left.length);

  await client.ask("UNSUBSCRIBE", version === "1.0" ? { destination: `/queue/${params.name}` } : { id: "s" });
  expect(await receiveAll(api, params)).toMatchObject(left.map((body) => ({ body, attempt: 1 })));
});

test.each(["activemq.prefetchSize", "prefetch-count"])("%s bounds what is unacknowledged", async (header) => {
  const { params, client } = await reading(5, { ack: "client-individual", [header]: "2" });
  const [first] = await client.messages(2);
  expect(await statsOf(api, params)).toMatchObject({ waiting: 3, inFlight: 2 });
  await client.ask("ACK", ackOf(first));
  expect((await client.next()).text).toBe("3");
  expect(await client.rest()).toEqual([]);
});

test("a NACK spends an attempt, and a late ACK of that attempt settles nothing", async () => {
  const { params, client } = await reading(
    1,
    { ack: "client" },
    { settings: { maxAttempts: 2, retryDelayMs: 1_000 } },
  );
  const first = await client.next();
  await client.ask("NACK", ackOf(first));
  expect(await client.rest()).toEqual([]);
  clock.advance(2_000);
  const second = await client.next();
  expect(second.headers).toMatchObject({
    "message-id": first.headers["message-id"],
    redelivered: "true",
    "respool-attempt": "2",
  });

  await client.ask("ACK", ackOf(first));
  await client.ask("NACK", { ...ackOf(second), error: "database\\c busy" });
  expect(await causeOf(api, params)).toMatchObject({
    reason: "retries-exhausted",
    sampleError: "database: busy",
  });
});

test("an error text is cut, and not refused", async () => {
  const { params, client } = await reading(1, { ack: "client" });
  const error = "too long ".repeat(30_000);
  await client.ask("NACK", { ...ackOf(await client.next()), "error-class": "permanent", error });
  const cause = await causeOf(api, params);
  expect(cause).toMatchObject({ reason: "refused", sampleError: expect.stringMatching(/^too long too/) });
  expect(cause.sampleError?.length).toBeLessThan(error.length);
});

test("field fault, browsing disturbs: what a dropped consumer held keeps its order and attempts", async () => {
  const { params, destination, client } = await reading(5, { ack: "client" });
  await client.messages(5);
  await client.drop();
  await expect.poll(async () => (await statsOf(api, params)).waiting).toBe(5);

  const expected = ["1", "2", "3", "4", "5"];
  for (let look = 0; look < 10; look += 1) {
    const { items } = await api.call("browse", { params });
    expect(items).toMatchObject(expected.map((preview) => ({ preview, attempt: 1 })));
  }
  const next = await stompClient(server);
  await next.ask("SUBSCRIBE", { destination, id: "s" });
  expect(await next.messages(5)).toMatchObject(
    expected.map((text) => ({ text, headers: { redelivered: "true", "respool-attempt": "1" } })),
  );
});

test("a consumer can leave a queue that others keep busy", async () => {
  const { params, destination, client } = await reading(1, { ack: "client" });
  await api.call("publishBatch", {
    body: { messages: Array.from({ length: 1_000 }, () => ({ queue: params.name, body: "" })) },
  });
  await client.ask("UNSUBSCRIBE", { id: "s" });
  await client.ask("SUBSCRIBE", { destination, id: "idle", ack: "client", "prefetch-count": "1" });
  const busy = await stompClient(server);
  await busy.ask("SUBSCRIBE", { destination, id: "s", "prefetch-count": "1" });
  await client.ask("DISCONNECT");
  expect((await statsOf(api, params)).waiting).toBeGreaterThan(1);
});

test("G10: what a consumer does not read stays in its queue, also with auto", async () => {
  const { params, destination, client } = await reading(1, {});
  await client.next();
  client.socket.pause();
  const sender = await stompClient(server);
  for (let count = 0; count < 30; count += 1)
    await sender.ask("SEND", { destination }, Buffer.alloc(2 ** 20, "x"));
  expect((await statsOf(api, params)).waiting).toBeGreaterThan(0);
  client.socket.resume();
  expect(await client.messages(30)).toHaveLength(30);
});

test("a consumer of a deleted queue is told", async () => {
  const { params, client } = await reading(1, {});
  await api.call("deleteQueue", { params });
  expect((await client.next("ERROR")).text).toContain(`There is no queue "${params.name}"`);
});

test("activemq.exclusive creates an exclusive queue, and is refused on a shared one", async () => {
  const client = await stompClient(server);
  await client.ask("SUBSCRIBE", { destination: "/queue/mine", id: "1", "activemq.exclusive": "true" });
  expect((await api.call("getQueue", { params: { name: "mine" } })).access).toBe("exclusive");
  const destination = `/queue/${(await newQueue(api)).name}`;
  expect(await client.refusal("SUBSCRIBE", { destination, id: "2", "activemq.exclusive": "true" })).toContain(
    "activemq.exclusive is not supported on a shared queue",
  );
});

test("a transaction's SENDs and ACKs take effect at COMMIT, and not after ABORT", async () => {
  const { params, client } = await reading(1, { ack: "client" });
  const out = await newQueue(api);
  const message = await client.next();
  for (const transaction of ["aborted", "committed"]) {
    await client.ask("BEGIN", { transaction });
    await client.ask("SEND", { destination: `/queue/${out.name}`, transaction }, transaction);
    await client.ask("ACK", { ...ackOf(message), transaction });
  }
  await client.ask("ABORT", { transaction: "aborted" });
  expect([(await statsOf(api, params)).inFlight, (await statsOf(api, out)).waiting]).toEqual([1, 0]);

  client.write("COMMIT", { transaction: "committed" });
  client.socket.end();
  await expect.poll(async () => (await api.call("getQueue", { params })).totals.delivered).toBe(1);
  expect(only(await receiveAll(api, out)).body).toBe("committed");
});

test.each(["client", "client-individual"])(
  "with ack:%s a transaction can acknowledge more than the prefetch, until it ends",
  async (ack) => {
    const { params, client } = await reading(6, { ack, "activemq.prefetchSize": "1" });
    const acknowledgeTwo = async (transaction: string, first: StompFrame) => {
      await client.ask("BEGIN", { transaction });
      await client.ask("ACK", { ...ackOf(first), transaction });
      const second = await client.next();
      await client.ask("ACK", { ...ackOf(second), transaction });
      await client.ask("ACK", { ...ackOf(second), transaction });
      return [second, await client.next()];
    };

    const [, third] = await acknowledgeTwo("kept", await client.next());
    await client.ask("COMMIT", { transaction: "kept" });
    expect([third.text, await client.rest()]).toEqual(["3", []]);
    expect(await statsOf(api, params)).toMatchObject({ waiting: 3, inFlight: 1 });

    const [fourth, fifth] = await acknowledgeTwo("undone", third);
    await client.ask("ABORT", { transaction: "undone" });
    await client.ask("ACK", ackOf(third));
    expect(await client.rest()).toEqual([]);
    expect(await statsOf(api, params)).toMatchObject({ waiting: 1, inFlight: 2 });
    for (const held of [fourth, fifth]) await client.ask("ACK", ackOf(held));
    expect((await client.next()).text).toBe("6");
  },
);

test("G4: a transaction with one refused SEND stores none and acknowledges none", async () => {
  const { params, client } = await reading(1, { ack: "client" });
  const [open, closed] = [await newQueue(api), await newQueue(api, { incoming: false })];
  const transaction = "t";
  client.write("BEGIN", { transaction });
  client.write("ACK", { ...ackOf(await client.next()), transaction });
  for (const { name } of [open, closed]) client.write("SEND", { destination: `/queue/${name}`, transaction });

  expect(await client.refusal("COMMIT", { transaction })).toContain("takes no messages");
  await expect.poll(async () => (await statsOf(api, params)).waiting).toBe(1);
  expect((await statsOf(api, open)).waiting).toBe(0);
});

test("G3: a COMMIT is refused when what it acknowledges has gone back", async () => {
  const { client } = await reading(1, { ack: "client" });
  client.write("BEGIN", { transaction: "t" });
  client.write("ACK", { ...ackOf(await client.next()), transaction: "t" });
  await client.ask("UNSUBSCRIBE", { id: "s" });
  expect(await client.refusal("COMMIT", { transaction: "t" })).toContain("went back at UNSUBSCRIBE");
});

test("transactions are bounded in number, in messages and in bytes", async () => {
  const many = await stompClient(server);
  for (let count = 0; count < 100; count += 1) many.write("BEGIN", { transaction: `${count}` });
  expect(await many.refusal("BEGIN", { transaction: "more" })).toContain("100 unfinished transactions");

  const send = { destination: "/topic/a", transaction: "t" };
  for (const [count, bytes, words] of [
    [1_000, 0, "may send 1000 messages"],
    [3, 9 * 2 ** 20, "may hold 32 MB"],
  ] as const) {
    const client = await stompClient(server);
    const body = Buffer.alloc(bytes, "x");
    client.write("BEGIN", { transaction: "t" });
    for (let sent = 0; sent < count; sent += 1) client.write("SEND", send, body);
    expect(await client.refusal("SEND", send, body)).toContain(words);
  }
});
