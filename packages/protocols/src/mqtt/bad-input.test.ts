import { bodiesOf, connectPacket, publishPacket, RawMqtt } from "@respool/testing/clients/raw-mqtt";
import { serverForFile } from "@respool/testing/start-in-process";
import fc from "fast-check";
import { expect, test, vi } from "vitest";

const server = await serverForFile();
const seed = 20_261_225;

function hex(text: string): Buffer {
  return Buffer.from(text.replaceAll(" ", ""), "hex");
}

function remainingLength(length: number): number[] {
  return length < 128 ? [length] : [(length & 0x7f) | 0x80, ...remainingLength(length >> 7)];
}

async function expectUnharmed(bystander: RawMqtt): Promise<void> {
  await bystander.subscribe("$bystander", { qos: 0 });
  await bystander.publish("$bystander", "still here");
  expect(bodiesOf(await bystander.drain())).toEqual(["still here"]);
  expect(server.logged).toEqual([]);
}

test.each([
  ["a reserved packet type", "00 00", 0x81],
  ["reserved flags", "c1 00", 0x81],
  ["a SUBSCRIBE without its flag", "80 07 0001 00 000161 00", 0x81],
  ["a Remaining Length of five bytes", "30 ff ff ff ff 01", 0x81],
  ["bytes after the last field", "c0 01 00", 0x81],
  ["a string that runs past the packet", "30 03 0005 61", 0x81],
  ["ill-formed UTF-8", "30 05 0002c328 00", 0x81],
  ["a surrogate in UTF-8", "30 06 0003eda080 00", 0x81],
  ["a NUL in a topic", "30 05 00026100 00", 0x81],
  ["QoS 3", "36 06 000161 0001 00", 0x81],
  ["DUP at QoS 0", "38 04 000161 00", 0x81],
  ["a property of another packet", "30 07 000161 03 210001", 0x81],
  ["an unknown property", "30 06 000161 02 7f00", 0x81],
  ["# inside a filter", "82 09 0001 00 0003232f61 00", 0x81],
  ["a group without a filter", "82 0e 0001 00 0008247368617265 2f67 00", 0x81],
  ["a reserved subscription option", "82 07 0001 00 000161 40", 0x81],
  ["a repeated property", "30 08 000161 04 0100 0100", 0x82],
  ["a Payload Format Indicator of 2", "30 06 000161 02 0102", 0x82],
  ["packet id 0", "32 06 000161 0000 00", 0x82],
  ["an empty topic", "30 03 0000 00", 0x82],
  ["an alias that was never set", "30 06 0000 03 230001", 0x82],
  ["a Subscription Identifier on PUBLISH", "30 06 000161 02 0b01", 0x82],
  ["a Subscription Identifier of 0", "82 09 0001 02 0b00 000161 00", 0x82],
  ["a SUBSCRIBE without a filter", "82 03 0001 00", 0x82],
  ["an UNSUBSCRIBE without a filter", "a2 03 0001 00", 0x82],
  ["Retain Handling 3", "82 07 0001 00 000161 30", 0x82],
  ["No Local on a shared subscription", "82 10 0001 00 000a247368617265 2f67 2f61 04", 0x82],
  ["a second CONNECT", "10 0d 00044d515454 05 02 0000 00 0000", 0x82],
  ["a server's packet", "d0 00", 0x82],
  ["AUTH", "f0 00", 0x82],
  ["an expiry for a session that had none", "e0 07 00 05 1100000001", 0x82],
  ["a wildcard in a topic", "30 04 000123 00", 0x90],
  ["alias 0", "30 07 000161 03 230000", 0x94],
  ["an alias over the maximum", "30 07 000161 03 230041", 0x94],
])("%s closes the connection with its reason code", async (_, bytes, reasonCode) => {
  const client = await RawMqtt.connect(server);

  expect(await client.send(hex(bytes)).rest()).toMatchObject([{ cmd: "disconnect", reasonCode }]);
});

test.each([
  ["another packet", 4, "c0 00", []],
  ["another protocol's name", 4, "10 0a 0002686a 04 02 0000 0000", []],
  ["MQTT 3.1", 4, "10 0e 00064d5149736470 03 02 0000 0000", [{ returnCode: 1 }]],
  ["a later version", 4, "10 0c 00044d515454 06 02 0000 0000", [{ returnCode: 1 }]],
  ["a password without a user name", 4, "10 0e 00044d515454 04 42 0000 0000 0000", []],
  ["a CONNECT of a megabyte", 4, "10 80 80 40", []],
  ["the reserved flag", 5, "10 0d 00044d515454 05 03 0000 00 0000", [{ reasonCode: 0x81 }]],
  ["Will Retain without a will", 5, "10 0d 00044d515454 05 22 0000 00 0000", [{ reasonCode: 0x81 }]],
  ["a Receive Maximum of 0", 5, "10 10 00044d515454 05 02 0000 03 210000 0000", [{ reasonCode: 0x82 }]],
  ["an authentication method", 5, "10 11 00044d515454 05 02 0000 04 15000161 0000", [{ reasonCode: 0x8c }]],
])("beginning with %s is refused", async (_, version, bytes, answer) => {
  expect(await new RawMqtt(server, version).send(hex(bytes)).rest()).toMatchObject(answer);
});

test("a connection that never signs in is closed after ten seconds", async () => {
  const idle = new RawMqtt(server).send(hex("10 20 0004"));
  const bystander = await RawMqtt.connect(server);

  server.clock.advance(10_000);

  expect(await idle.rest()).toEqual([]);
  await expectUnharmed(bystander);
});

test("the time limit on CONNECT does not count the server's own wait for the session", async () => {
  const { clients } = server.broker;
  const connect = clients.connect.bind(clients);
  vi.spyOn(clients, "connect").mockImplementationOnce((request) => {
    server.clock.advance(11_000);
    return connect(request);
  });

  expect((await RawMqtt.connect(server)).connack).toMatchObject({ reasonCode: 0 });
});

test("a packet over the limit is refused from its length alone", async () => {
  const bystander = await RawMqtt.connect(server);
  const limit = bystander.connack?.properties?.maximumPacketSize ?? 0;
  const lengths = fc.integer({ min: limit, max: 2 ** 28 - 1 });

  await fc.assert(
    fc.asyncProperty(fc.constantFrom(0x30, 0x32, 0x82, 0xa2), lengths, async (first, length) => {
      const client = await RawMqtt.connect(server);
      client.send([first, ...remainingLength(length)]);
      expect(await client.rest()).toMatchObject([{ cmd: "disconnect", reasonCode: 0x95 }]);
    }),
    { seed, numRuns: 20 },
  );

  await expectUnharmed(bystander);
});

test("the largest body passes, and one byte more is refused by name", async () => {
  const client = await RawMqtt.connect(server);
  const body = Buffer.alloc(server.broker.maxBodyBytes + 1, "ab");
  await client.subscribe("largest");

  await client.publish("largest", body.subarray(1));
  client.send(publishPacket("largest", body));

  expect(body.subarray(1).equals((await client.next("publish")).payload as Buffer)).toBe(true);
  expect(await client.next("puback")).toMatchObject({
    reasonCode: 0x97,
    properties: { reasonString: expect.stringContaining("10 MB") },
  });
});

test("packets mean the same wherever the stream is cut", async () => {
  const bodies = fc.array(fc.uint8Array({ maxLength: 200, size: "max" }), { minLength: 1, maxLength: 4 });
  const strides = fc.oneof(fc.constant(1), fc.integer({ min: 2, max: 150 }));

  await fc.assert(
    fc.asyncProperty(fc.constantFrom(4, 5), bodies, strides, async (protocolVersion, sent, stride) => {
      const client = new RawMqtt(server, protocolVersion);
      const payloads = sent.map((body) => Buffer.from(body));
      const stream = client.encode(
        connectPacket(server, { protocolVersion }),
        { cmd: "subscribe", messageId: 1, subscriptions: [{ topic: "cut/ü", qos: 0 }] },
        ...payloads.map((payload, index) => publishPacket("cut/ü", payload, { messageId: index + 2 })),
      );
      for (let at = 0; at < stream.length; at += stride) {
        client.send(stream.subarray(at, at + stride));
        await new Promise(setImmediate);
      }
      expect((await client.messages(sent.length)).map(({ payload }) => payload)).toEqual(payloads);
      await client.disconnect();
    }),
    { seed, numRuns: 30 },
  );
});

test("damaged packets get the protocol's errors only, and another client notices nothing", async () => {
  const bystander = await RawMqtt.connect(server);
  const properties = { contentType: "a/b", topicAlias: 1, userProperties: { a: "b" } };
  const will = { topic: "will", payload: "w", properties: { willDelayInterval: 1 } };
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 });

  await fc.assert(
    fc.asyncProperty(fc.constantFrom(4, 5), damage, async (protocolVersion, changes) => {
      const client = new RawMqtt(server, protocolVersion);
      const stream = client.encode(
        connectPacket(server, { protocolVersion, clientId: "damaged", clean: false, will }),
        {
          cmd: "subscribe",
          messageId: 1,
          subscriptions: [
            { topic: "d/+", qos: 2 },
            { topic: "$share/g/d/#", qos: 1 },
          ],
        },
        publishPacket("d/a", "body", { qos: 2, retain: true, properties }),
        { cmd: "pubrel", messageId: 1, reasonCode: 0 },
        { cmd: "puback", messageId: 1, reasonCode: 0x80, properties: { reasonString: "no" } },
        { cmd: "unsubscribe", messageId: 2, unsubscriptions: ["d/+"] },
        { cmd: "disconnect", reasonCode: 0 },
      );
      for (const [place, byte] of changes) stream[place % stream.length] = byte;
      client.socket.removeAllListeners("data").resume().end(stream);
      await client.closed;
    }),
    { seed, numRuns: 120 },
  );

  await expect.poll(async () => (await server.api.call("listClients")).total).toBe(1);
  await expectUnharmed(bystander);
});
