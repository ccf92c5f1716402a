import { statsOf } from "@respool/testing/arrange";
import { bodiesOf, publishPacket, RawMqtt } from "@respool/testing/clients/raw-mqtt";
import { serverForFile } from "@respool/testing/start-in-process";
import fc from "fast-check";
import type { Packet } from "mqtt-packet";
import { expect, test } from "vitest";

const server = await serverForFile();
const BODIES = Array.from({ length: 20 }, (_, index) => `${index}`);

function resume(clientId: string, receiveMaximum = 100): Promise<RawMqtt> {
  return RawMqtt.connect(server, {
    clientId,
    clean: false,
    properties: { sessionExpiryInterval: 60, receiveMaximum },
  });
}

test("G3: at QoS 2 each message arrives once and in order, wherever the subscriber's connection breaks", async () => {
  let runs = 0;
  const breaks = fc.uniqueArray(fc.nat(2 * BODIES.length), { minLength: 1, maxLength: 6 });

  await fc.assert(
    fc.asyncProperty(breaks, fc.integer({ min: 1, max: 8 }), async (breaksAfter, window) => {
      const name = `breaking-${++runs}`;
      let client = await resume(name, window);
      await client.subscribe(name, { qos: 2 });
      const publisher = await RawMqtt.connect(server);
      publisher.send(
        ...BODIES.map((body, index) => publishPacket(name, body, { qos: 2, messageId: index + 1 })),
      );
      // MQTT 5, 4.3.3: a receiver takes a packet id for one message until it is released.
      const unreleased = new Set<number | undefined>();
      const taken: Packet[] = [];

      for (let step = 0; taken.length < BODIES.length || unreleased.size > 0; step += 1) {
        const packet = await client.next("publish", "pubrel");
        if (packet.cmd === "pubrel") unreleased.delete(packet.messageId);
        else if (!unreleased.has(packet.messageId)) taken.push(packet);
        if (packet.cmd === "publish") unreleased.add(packet.messageId);
        // At an odd step the answer is lost with the connection.
        if (!breaksAfter.includes(step) || step % 2 === 0)
          client.ack(packet.cmd === "publish" ? "pubrec" : "pubcomp", packet);
        if (breaksAfter.includes(step)) client = await resume(name, window);
      }

      expect(bodiesOf(taken)).toEqual(BODIES);
      expect(await statsOf(server.api, { name: `mqtt/${name}` })).toMatchObject({ waiting: 0, inFlight: 0 });
    }),
    { seed: 20_261_225, numRuns: 12 },
  );

  expect(server.logged).toEqual([]);
});
