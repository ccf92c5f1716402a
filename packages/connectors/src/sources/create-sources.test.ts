import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { startDestination } from "@respool/testing/http-destination";
import { ManualClock } from "@respool/testing/manual-clock";
import { expect, onTestFinished, test } from "vitest";
import { AddressGuard } from "../network/address-guard.ts";
import { aMessage } from "../testing/samples.ts";
import { replayOf, SourceRig, someSource } from "../testing/source-rig.ts";
import { sourcesBehind } from "./create-sources.ts";

const SCHEMES = ["amqp", "amqps", "stomp", "stomp+ssl"];

// The guard here refuses loopback, so one that is broken reaches only the test's own server.
test.each(SCHEMES.flatMap((scheme) => ["127.0.0.1", "localhost"].map((host) => [scheme, host])))(
  "%s does not connect to a refused address at %s",
  async (scheme, host) => {
    const { server, port } = await startDestination();
    let connections = 0;
    server.on("connection", () => (connections += 1));
    const guard = new AddressGuard(
      (address) => `${address} is refused`,
      async () => [{ address: "127.0.0.1", family: 4 }],
    );
    const source = someSource({ url: `${scheme}://${host}:${port}` });
    const { error } = await sourcesBehind(guard, new ManualClock()).test(source);
    expect(error).toBe(`Cannot connect to ${host}:${port}: 127.0.0.1 is refused`);
    expect(connections).toBe(0);
  },
);

test.each(["amqps", "stomp+ssl"])("%s insists on TLS", async (scheme) => {
  const { port } = await startDestination();
  const { error } = await new SourceRig().sources.test(someSource({ url: `${scheme}://127.0.0.1:${port}` }));
  expect(error).toBe(`Cannot connect to 127.0.0.1:${port}: the other side does not speak TLS`);
});

test.each(SCHEMES)("%s gives up on a server that never answers, and hangs up", async (scheme) => {
  const server = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const source = someSource({ url: `${scheme}://${host}` });
  const rig = new SourceRig();
  async function outcomeOf<Outcome>(attempt: Promise<Outcome>): Promise<Outcome> {
    const [socket] = await once(server, "connection");
    const hungUp = new Promise((resolve) => socket.on("error", resolve).on("close", resolve).resume());
    await rig.clock.advance(10_000);
    await hungUp;
    return attempt;
  }
  const error = `No answer from ${host} after 10000 ms`;
  expect(await outcomeOf(rig.sources.test(source))).toEqual({ error, waiting: null });
  expect(await outcomeOf(rig.drain(source).events.next())).toBe(error);
  expect(await outcomeOf(rig.output(source, "orders").send(aMessage()))).toMatchObject({
    kind: "unreachable",
  });
});

// Neither can be had for the tests, so a stand-in answers CONNECT as they do.
test.each([
  ["ActiveMQ-Artemis/2.37.0 ActiveMQ Artemis Messaging Engine", "ActiveMQ Artemis"],
  ["RabbitMQ/3.13.7", "RabbitMQ/3.13.7"],
])("the STOMP server %s is refused by name, and is sent nothing", async (header, name) => {
  let heard = "";
  const server = createServer((socket) => {
    socket.on("error", () => {}).on("data", (chunk) => (heard += chunk));
    socket.once("data", () => socket.write(`CONNECTED\nversion:1.2\nserver:${header}\n\n\0`));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const source = someSource({ url: `stomp://127.0.0.1:${(server.address() as AddressInfo).port}` });
  const rig = new SourceRig();
  const error = expect.stringContaining(`it is ${name}, which is not supported`);
  expect(await rig.sources.test(source)).toEqual({ error, waiting: null });
  expect(await rig.drain(source).events.next()).toEqual(error);
  expect(await rig.output(source, "orders").send(aMessage())).toMatchObject({ kind: "unreachable", error });
  expect(heard).not.toMatch(/SUBSCRIBE|SEND/);
});

const stored = (native: string, broker: "rabbitmq" | "activemq") =>
  replayOf({ body: Buffer.from("x"), contentType: null, headers: [], native }, broker);
const withHeader = (name: string, value: string) => aMessage({ headers: [[name, value]] });

test.each([
  ["amqp", "orders", stored("", "rabbitmq"), "properties are damaged"],
  [
    "amqp",
    "orders",
    stored(Buffer.from("20000000000301613f", "hex").toString("base64"), "rabbitmq"),
    "unknown type",
  ],
  ["amqp", "orders", withHeader("n".repeat(256), ""), "over 255 bytes"],
  ["amqp", "é".repeat(200), aMessage(), "over 255 bytes"],
  ["amqp", null, aMessage(), "does not say which queue"],
  ["amqp", null, withHeader("x-original-exchange", "shop"), 'only the route "shop"'],
  ["stomp", "orders", stored("{", "activemq"), "headers are damaged"],
  ["stomp", "orders", stored('[["a",1]]', "activemq"), "headers are damaged"],
  ["stomp", "orders", withHeader("priority", "high"), "not a number"],
  ["stomp", "orders", withHeader("trace", "x".repeat(11_000)), "over 10240 bytes"],
  ["stomp", null, withHeader("original-destination", "/queue/a,b"), "not the name of one queue"],
  ["stomp", null, withHeader("original-destination", "/topic/news"), 'only the route "/topic/news"'],
])("%s refuses for good what can never be sent (%#)", async (scheme, queue, message, words) => {
  const { port } = await startDestination();
  const output = new SourceRig().output(someSource({ url: `${scheme}://127.0.0.1:${port}` }), queue);
  expect(await output.send(message)).toEqual({
    kind: "permanent",
    reason: "refused",
    error: expect.stringContaining(words),
  });
});
