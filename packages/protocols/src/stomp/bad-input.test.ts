import { StompSocket, stompClient, stompFrame, texts } from "@respool/testing/clients/stomp-socket";
import { serverForFile } from "@respool/testing/start-in-process";
import fc from "fast-check";
import { expect, test } from "vitest";

const server = await serverForFile();
const MB = 2 ** 20;

/** The function returned checks that this other client is served as ever. */
async function bystander(): Promise<() => Promise<void>> {
  const client = await stompClient(server);
  await client.ask("SUBSCRIBE", { destination: "/topic/bystander", id: "1" });
  return async () => {
    client.write("SEND", { destination: "/topic/bystander" }, "still here");
    expect(texts(await client.rest())).toEqual(["still here"]);
    expect(server.logged).toEqual([]);
  };
}

test("a whole conversation can be cut at every byte", async () => {
  const destination = "/topic/cut";
  const body = Buffer.from("€\0\n\n");
  const reader = await stompClient(server);
  await reader.ask("SUBSCRIBE", { destination, id: "1" });
  const bytes = Buffer.concat([
    stompFrame("STOMP", { "accept-version": "1.2", passcode: server.adminToken }),
    Buffer.from("\r\n"),
    stompFrame("SEND", { destination, k: "\\c€", "content-length": `${body.length}` }, body),
    stompFrame("DISCONNECT", { receipt: "1" }),
  ]);
  for (let at = 1; at < bytes.length; at += 1) {
    const { socket, closed } = new StompSocket(server);
    await new Promise((resolve) => socket.write(bytes.subarray(0, at), resolve));
    // The server shares this event loop, and takes a turn to accept and one to read.
    for (let turn = 0; turn < 3; turn += 1) await new Promise(setImmediate);
    socket.write(bytes.subarray(at));
    expect(await reader.next()).toMatchObject({ body, headers: { k: "\\c€" } });
    await closed;
  }
});

test("malformed input gets an ERROR, and another client notices nothing", async () => {
  const noticesNothing = await bystander();
  const word = fc.stringMatching(/^[a-z]{1,8}$/);
  const start = "SEND\ndestination:/topic/bystander\n";
  const malformed = fc.oneof(
    fc.uint8Array({ minLength: 1, maxLength: 200 }).map((bytes) => Buffer.from([63, ...bytes, 10, 10, 0])),
    word.map((text) => `${start}${text}\n\n\0`),
    word.map((text) => `${start}a:${text}\\t\n\n\0`),
    word.map((text) => `${start}content-length:${text}\n\n\0`),
    word.map((text) => `${start}content-length:${text.length - 1}\n\n${text}\0`),
    word.map((text) => `${start}a:${text}\0\n\n\0`),
    word.map((text) => Buffer.from(`${start}${text}:\xff\n\n\0`, "latin1")),
  );
  await fc.assert(
    fc.asyncProperty(malformed, fc.boolean(), async (input, signsIn) => {
      const client = signsIn ? await stompClient(server) : new StompSocket(server);
      client.socket.write(input);
      const error = await client.next();
      expect(error.command).toBe("ERROR");
      expect(["invalid", "unauthenticated"]).toContain(error.headers.code);
      await client.closed;
      await noticesNothing();
    }),
    { seed: 61613, numRuns: 80 },
  );
});

test("no mix of commands and headers is the server's own fault", async () => {
  const noticesNothing = await bystander();
  const commands = ["SEND", "SUBSCRIBE", "UNSUBSCRIBE", "ACK", "NACK", "BEGIN", "COMMIT", "ABORT"];
  const names = ["transaction", "ack", "expires", "prefetch-count", "activemq.subscriptionName", "__proto__"];
  const frame = fc.record({
    command: fc.constantFrom(...commands),
    destination: fc.constantFrom("/queue/mix", "/topic/mix.>", "/topic/mix/a", "/queue/..", "/topic/."),
    id: fc.constantFrom("1", "2", "a.b.c"),
    more: fc.dictionary(fc.constantFrom(...names), fc.constantFrom("", "1", "client", "9".repeat(20)), {
      maxKeys: 1,
    }),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom("1.0", "1.2"),
      fc.array(frame, { maxLength: 6 }),
      async (version, frames) => {
        const client = await stompClient(server, { "accept-version": version, "client-id": "mix" });
        for (const { command, more, ...headers } of frames) client.write(command, { ...headers, ...more });
        client.write("DISCONNECT");
        await client.closed;
        await noticesNothing();
      },
    ),
    { seed: 61613, numRuns: 80 },
  );
});

test("oversize input is refused before its end has come", async () => {
  const noticesNothing = await bystander();
  const oversize = (signsIn: boolean, words: string, input: (extra: number) => string) =>
    fc.integer({ min: 1, max: 50_000 }).map((extra) => ({ signsIn, words, input: () => input(extra) }));
  const cases = [
    oversize(false, "at most 8 KB", (extra) => `CONNECT\nlogin:${"x".repeat(8_192 + extra)}`),
    oversize(false, "at most 8 KB", (extra) => `CONNECT\ncontent-length:${8_192 + extra}\n\n`),
    oversize(true, "limit of 64 KB", (extra) => `SEND\na:${"x".repeat(140_000 + extra)}`),
    oversize(true, "1000 headers", (extra) => `SEND\n${"a:\n".repeat(1_001 + (extra % 999))}\n`),
    oversize(true, "limit of 10 MB", (extra) => `SEND\ncontent-length:${10 * MB + extra ** 3}\n\n`),
    oversize(true, "limit of 10 MB", (extra) => `SEND\n\n${"x".repeat(10 * MB + extra)}`),
  ];
  for (const arbitrary of cases) {
    await fc.assert(
      fc.asyncProperty(arbitrary, async ({ signsIn, words, input }) => {
        const client = signsIn ? await stompClient(server) : new StompSocket(server);
        client.socket.write(input());
        expect(await client.next()).toMatchObject({ command: "ERROR", text: expect.stringContaining(words) });
        await client.closed;
        await noticesNothing();
      }),
      { seed: 61613, numRuns: 3 },
    );
  }
});
