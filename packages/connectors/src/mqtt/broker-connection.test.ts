import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import type { MqttSettings } from "@respool/core";
import { ManualClock } from "@respool/testing/manual-clock";
import { expect, onTestFinished, test } from "vitest";
import { createOutputs } from "../create-outputs.ts";
import { aMessage, someMqttSettings } from "../testing/samples.ts";

// Accepted, with a Receive Maximum of 1 and a Maximum Packet Size of 100.
const CONNACK = Buffer.from("200b0000082100012700000064", "hex");

/** A broker that accepts each connection, and by itself acknowledges nothing. */
async function arrange(settings: Partial<MqttSettings> = {}, hear?: (socket: Socket, bytes: Buffer) => void) {
  const peers: { socket: Socket; text: string }[] = [];
  const server = createServer((socket) => {
    const peer = { socket, text: "" };
    peers.push(peer);
    socket.once("data", () => {
      socket.write(settings.version === "3.1.1" ? Buffer.from("20020000", "hex") : CONNACK);
      if (hear) socket.on("data", (bytes: Buffer) => hear(socket, bytes));
    });
    socket.on("data", (bytes) => (peer.text += bytes)).on("error", () => undefined);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `mqtt://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const clock = new ManualClock();
  const output = createOutputs({ clock, allowLinkLocal: false }).open(
    { ...someMqttSettings(url), ...settings },
    { inOrder: false },
  );
  onTestFinished(async () => {
    await output.close();
    server.close();
  });
  return {
    server,
    peers,
    clock,
    send: (body: string) => output.send(aMessage({ body: Buffer.from(`<<${body}>>`) })),
    /** The bodies that came on each connection. */
    arrived: (expected: string[][]) =>
      expect
        .poll(() => peers.map(({ text }) => text.match(/(?<=<<)\w+(?=>>)/g)), { timeout: 10_000 })
        .toEqual(expected),
  };
}

test("a broker that goes makes the output down", async () => {
  const { server, peers, send, arrived } = await arrange();
  const answers = Promise.all([send("a"), send("b")]);
  await arrived([["a"]]);
  server.close();
  peers[0]?.socket.destroy();
  expect(await answers).toMatchObject([{ kind: "unreachable" }, { kind: "unreachable" }]);
});

const disconnect = (code: number): Buffer => Buffer.from([0xe0, 2, code, 0]);

test.each([
  ["3.1.1", "closes the socket", Buffer.alloc(0), { kind: "transient", provoked: true }],
  ["5", "says that it is too large", disconnect(0x95), { kind: "permanent", reason: "too-large" }],
  ["5", "says that its payload is invalid", disconnect(0x99), { kind: "permanent", reason: "refused" }],
] as const)(
  "G11: of the messages under way, only the one is blamed over which a %s broker %s",
  async (version, _, farewell, answer) => {
    const { send } = await arrange({ version }, (socket, bytes) => {
      if (bytes.includes("<<bad>>")) return void socket.end(farewell);
      // The packet id follows the topic.
      const idAt = bytes.indexOf("orders/new") + "orders/new".length;
      if (bytes.includes("<<"))
        socket.write(Buffer.concat([Buffer.from([0x40, 2]), bytes.subarray(idAt, idAt + 2)]));
    });
    expect(await Promise.all([send("bad"), send("a"), send("b")])).toMatchObject([
      answer,
      { kind: "delivered" },
      { kind: "delivered" },
    ]);
  },
);

test("a hang-up is put down to size only once the broker has taken smaller messages", async () => {
  const { send } = await arrange({ version: "3.1.1" }, (socket, bytes) => {
    if (bytes.includes("<<bad")) return void socket.end();
    const idAt = bytes.indexOf("orders/new") + "orders/new".length;
    socket.write(Buffer.concat([Buffer.from([0x40, 2]), bytes.subarray(idAt, idAt + 2)]));
  });
  const large = "bad".repeat(200);
  expect(await send(large)).not.toHaveProperty("oversized");
  expect(await send("a")).toEqual({ kind: "delivered" });
  expect(await send("bad")).not.toHaveProperty("oversized");
  expect(await send(large)).toMatchObject({ provoked: true, oversized: true });
});

test.each([
  [0x96, "throttled"],
  [0x8b, "unreachable"],
])("a DISCONNECT with code %i blames no message, and is %s", async (code, kind) => {
  const { send, peers } = await arrange({}, (socket) => socket.end(disconnect(code)));
  expect(await send("a")).toMatchObject({ kind });
  expect(peers).toHaveLength(1);
});

test("no PUBACK in time is transient, and the connection is given up", async () => {
  const { peers, clock, send, arrived } = await arrange();
  const answers = Promise.all([send("a"), send("b")]);
  await arrived([["a"]]);
  await clock.advance(10_000);
  expect(await answers).toMatchObject([{ kind: "transient" }, { kind: "transient" }]);
  void send("c");
  await arrived([["a"], ["c"]]);
  await expect.poll(() => peers[0]?.socket.closed).toBe(true);
});

test("a message over the broker's packet size fails alone, and QoS 0 waits for no PUBACK", async () => {
  const { send, arrived } = await arrange({ qos: 0 });
  expect(await Promise.all([send("a".repeat(100)), send("b"), send("c")])).toMatchObject([
    { reason: "too-large" },
    { kind: "delivered" },
    { kind: "delivered" },
  ]);
  await arrived([["b", "c"]]);
});
