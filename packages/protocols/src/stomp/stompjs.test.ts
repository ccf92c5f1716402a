import { causeOf, newQueue, only, receiveAll, statsOf } from "@respool/testing/arrange";
import { confirmed, stompJs, subscribe } from "@respool/testing/clients/stomp-js";
import { serverForFile } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

const server = await serverForFile();
const { api } = server;

const BINARY = Buffer.from([0x08, 0xff, 0xfe, 0x00, 0x80, 0x0a, 0x0a, 0x00]);
const HEADERS = { "correlation-id": "a:b\\d", note: "größe\nzwei" };

test("G5: a binary body and its headers go from STOMP to HTTP unchanged", async () => {
  const params = await newQueue(api);
  const client = await stompJs(server);
  await confirmed(client, (receipt) =>
    client.publish({
      destination: `/queue/${params.name}`,
      binaryBody: BINARY,
      headers: { ...HEADERS, ...receipt, "content-type": "application/x-protobuf" },
    }),
  );
  const message = only(await receiveAll(api, params));
  expect(message).toMatchObject({
    bodyBase64: BINARY.toString("base64"),
    contentType: "application/x-protobuf",
  });
  expect(message.headers).toEqual(HEADERS);
});

test("G5: a binary body and its headers go from HTTP to STOMP unchanged", async () => {
  const { name } = await newQueue(api);
  const next = subscribe(await stompJs(server), `/queue/${name}`);
  const sent = { queue: name, bodyBase64: BINARY.toString("base64"), headers: HEADERS, contentType: "a/b" };
  const { items } = await api.call("publishBatch", { body: { messages: [sent] } });
  const message = await next();
  expect(Buffer.from(message.binaryBody)).toEqual(BINARY);
  expect(message.headers).toMatchObject({ ...HEADERS, "content-type": "a/b", "message-id": only(items).id });
});

test.each(["1.0", "1.1", "1.2"])("stompjs sends, receives and acknowledges in %s", async (version) => {
  const params = await newQueue(api);
  const client = await stompJs(server, version);
  const destination = `/queue/${params.name}`;
  const next = subscribe(client, destination);
  const transaction = client.begin();
  client.publish({ destination, body: "€5", headers: { transaction: transaction.id } });
  transaction.commit();

  const message = await next();
  await confirmed(client, (receipt) => message.ack(receipt));
  expect([client.connectedVersion, message.body]).toEqual([version, "€5"]);
  expect(await statsOf(api, params)).toMatchObject({ waiting: 0, inFlight: 0, consumers: 1 });
});

test("a refused message shows in Failed messages with the consumer's words, and replays to it", async () => {
  const params = await newQueue(api);
  const client = await stompJs(server);
  const destination = `/queue/${params.name}`;
  const next = subscribe(client, destination);
  client.publish({ destination, binaryBody: BINARY, headers: HEADERS });
  const first = await next();
  const error = "ValueError: unknown customer 1042\n  in billing.py";
  await confirmed(client, (receipt) => first.nack({ ...receipt, requeue: "false", error }));

  const cause = await causeOf(api, params);
  expect(cause).toMatchObject({ reason: "refused", kind: "fix-first", sampleError: error, count: 1 });
  await api.call("replayCause", { params: { id: cause.id }, body: { through: cause.through } });
  const again = await next();
  expect(Buffer.from(again.binaryBody)).toEqual(BINARY);
  expect(again.headers).toMatchObject({
    ...HEADERS,
    "message-id": first.headers["message-id"],
    "respool-replayed": "true",
  });
  await confirmed(client, (receipt) => again.ack(receipt));
  expect(await statsOf(api, params)).toMatchObject({ waiting: 0, inFlight: 0, failed: 0 });
});
