import { once } from "node:events";
import { startDestination } from "@respool/testing/http-destination";
import { ManualClock } from "@respool/testing/manual-clock";
import { expect, onTestFinished, test, vi } from "vitest";
import { AddressGuard, type Refusal, type Resolver } from "../network/address-guard.ts";
import { openOutput } from "../testing/open-output.ts";
import { aMessage, someSettings } from "../testing/samples.ts";
import { HttpOutput } from "./http-output.ts";

const LOOPBACK = [{ address: "127.0.0.1", family: 4 }];
const allowAll: Refusal = () => null;

function guarded(url: string, refusal: Refusal, resolve: Resolver, clock = new ManualClock()): HttpOutput {
  const guard = new AddressGuard(refusal, resolve);
  const output = new HttpOutput(someSettings({ url }), { clock, guard, inOrder: false });
  onTestFinished(() => output.close());
  return output;
}

function unreachable(error: string) {
  return { kind: "unreachable", error, retryAfterMs: null };
}

test("a silent destination times out by the clock, and its connection is closed", async () => {
  const { url, server } = await startDestination(() => {});
  const clock = new ManualClock();
  const sending = openOutput({ url, timeoutMs: 2_500 }, { clock }).send(aMessage());
  const [, response] = await once(server, "request");
  clock.advance(2_500);
  expect(await sending).toEqual({
    kind: "transient",
    error: "No answer after 2500 ms",
    retryAfterMs: null,
    unanswered: true,
  });
  await once(response, "close");
});

test("a connection dropped after the request is transient, and the next message goes through", async () => {
  const { url } = await startDestination((response, { headers }) =>
    headers["respool-message-id"] === "poison" ? response.destroy() : response.end(),
  );
  const output = openOutput({ url });
  expect(await output.send(aMessage({ id: "poison" }))).toMatchObject({
    kind: "transient",
    error: "No answer: connection closed by the other side",
  });
  expect(await output.send(aMessage())).toEqual({ kind: "delivered" });
});

test("an answer that is not HTTP is transient", async () => {
  const { url } = await startDestination((response) => response.socket?.end("220 mail ready\r\n"));
  expect(await openOutput({ url }).send(aMessage())).toMatchObject({ kind: "transient" });
});

test("a message that HTTP cannot carry fails alone", async () => {
  const output = openOutput({ url: (await startDestination()).url });
  const answer = await output.send(aMessage({ contentType: "text/plain\r\nEvil: 1" }));
  expect(answer).toMatchObject({ kind: "permanent", reason: "refused" });
  expect(await output.send(aMessage())).toEqual({ kind: "delivered" });
});

test("a destination that has stopped is unreachable until it is back", async () => {
  const { url, port, server } = await startDestination();
  await once(server.close(), "close");
  const output = openOutput({ url });
  expect(await output.send(aMessage())).toEqual(
    unreachable(`Cannot connect to 127.0.0.1:${port}: connection refused`),
  );
  await once(server.listen(port, "127.0.0.1"), "listening");
  expect(await output.send(aMessage())).toEqual({ kind: "delivered" });
});

test("a failed TLS handshake is unreachable", async () => {
  const { port } = await startDestination();
  expect(await openOutput({ url: `https://127.0.0.1:${port}` }).send(aMessage())).toEqual(
    unreachable(`Cannot connect to 127.0.0.1:${port}: the other side does not speak TLS`),
  );
});

test("an unknown name is unreachable", async () => {
  const notFound = Object.assign(new Error("getaddrinfo"), { code: "ENOTFOUND" });
  const output = guarded("http://billing.test", allowAll, () => Promise.reject(notFound));
  expect(await output.send(aMessage())).toEqual(
    unreachable("Cannot connect to billing.test: host name not found"),
  );
});

test("a connection that comes too late is unreachable, and carries nothing", async () => {
  const { port, server, received } = await startDestination();
  const clock = new ManualClock();
  let resolveName = (): void => {};
  const resolve = vi.fn<Resolver>(async () => LOOPBACK);
  resolve.mockReturnValueOnce(
    new Promise((found) => {
      resolveName = () => found(LOOPBACK);
    }),
  );
  const output = guarded(`http://billing.test:${port}`, allowAll, resolve, clock);

  const sending = output.send(aMessage({ id: "late" }));
  clock.advance(10_000);
  expect(await sending).toEqual(
    unreachable(`Cannot connect to billing.test:${port}: no connection after 10000 ms`),
  );
  resolveName();
  await once(server, "connection");
  await output.send(aMessage({ id: "next" }));
  expect(received.map(({ request }) => request.headers["respool-message-id"])).toEqual(["next"]);
});

// Loopback plays the refused address, so that a broken guard reaches nothing but this test's server.
test.each(["127.0.0.1", "billing.test"])(
  "no connection is made to a refused address, as %s",
  async (host) => {
    const { port, server } = await startDestination();
    const connected = vi.fn();
    server.on("connection", connected);
    const output = guarded(
      `http://${host}:${port}`,
      (address) => `${address} is refused`,
      async () => LOOPBACK,
    );
    expect(await output.send(aMessage())).toEqual(
      unreachable(`Cannot connect to ${host}:${port}: 127.0.0.1 is refused`),
    );
    expect(connected).not.toHaveBeenCalled();
  },
);

test("closing ends sends that await an answer or a connection, and later ones", async () => {
  const { url, server } = await startDestination(() => {});
  const connected = openOutput({ url });
  const connecting = guarded("http://billing.test", allowAll, () => new Promise(() => {}));
  const sends = [connected.send(aMessage()), connecting.send(aMessage())];
  await once(server, "request");
  await Promise.all([connected.close(), connecting.close()]);
  const answers = await Promise.all([...sends, connected.send(aMessage())]);
  expect(answers.map(({ kind }) => kind)).toEqual(["unreachable", "unreachable", "unreachable"]);
});
