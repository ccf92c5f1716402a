import { readFileSync } from "node:fs";
import { newQueue, only, receiveAll, statsOf } from "@respool/testing/arrange";
import { StompSocket, stompClient, stompFrame } from "@respool/testing/clients/stomp-socket";
import { serverForFile, serverForTest } from "@respool/testing/start-in-process";
import { TEST_TLS } from "@respool/testing/tls/test-tls";
import { expect, test } from "vitest";

const server = await serverForFile();
const { api, adminToken: passcode, clock } = server;

test.each([
  [{}, "1.0"],
  [{ "accept-version": "1.0,1.1,2.0" }, "1.1"],
  [{ "accept-version": "1.2,1.1" }, "1.2"],
])("%j agrees on %s", async (headers, version) => {
  const client = new StompSocket(server);
  client.write("CONNECT", { passcode, ...headers });
  expect(await client.next()).toMatchObject({
    command: "CONNECTED",
    headers: { version, server: "Respool/0.0.0", "heart-beat": "0,0" },
  });
});

test("a client with no version in common is told ours", async () => {
  const client = new StompSocket(server);
  client.write("STOMP", { passcode, "accept-version": "2.0" });
  expect(await client.next()).toMatchObject({ command: "ERROR", headers: { version: "1.0,1.1,1.2" } });
  await client.closed;
});

test.each([
  ["CONNECT", {}, "Give a token as the password."],
  ["CONNECT", { passcode: "guess" }, "not a known token"],
  ["CONNECT", { passcode, "accept-version": "1.1", "heart-beat": "soon" }, "heart-beat must be two numbers"],
  ["CONNECT", { passcode, "dto-priority": "5" }, "dto-priority must be at most 4"],
  ["SEND", { destination: "/queue/a" }, "The first frame must be CONNECT"],
])("%s with %j is refused", async (command, headers, words) => {
  expect(await new StompSocket(server).refusal(command, headers)).toContain(words);
});

test("host picks a workspace that the token may use, and else the default", async () => {
  await api.call("putWorkspace", { params: { workspace: "north" }, body: {} });
  const grants = { default: ["messages:publish" as const] };
  const { token } = await api.call("createToken", { body: { name: "south-only", grants } });
  await stompClient(server, { host: "north", "client-id": "host-1" });
  await stompClient(server, { host: "broker.example", "client-id": "host-2" });
  await stompClient(server, { host: "north", "client-id": "host-3", passcode: token });

  const idsIn = async (workspace: string): Promise<unknown[]> =>
    (await api.call("listClients", { params: { workspace }, query: { q: "host-" } })).items.map(
      ({ clientId }) => clientId,
    );
  expect(await idsIn("north")).toEqual(["host-1"]);
  expect(await idsIn("default")).toEqual(["host-2", "host-3"]);
});

test("each act needs its grant", async () => {
  const { name } = await newQueue(api);
  const holder = async (grant: "messages:publish" | "messages:consume"): Promise<StompSocket> => {
    const { token } = await api.call("createToken", { body: { name: grant, grants: { default: [grant] } } });
    return stompClient(server, { passcode: token });
  };
  const destination = `/queue/${name}`;
  const publisher = await holder("messages:publish");
  await publisher.ask("SEND", { destination });
  expect(await publisher.refusal("SUBSCRIBE", { destination, id: "1" })).toContain("grant messages:consume");
  expect(await (await holder("messages:consume")).refusal("SEND", { destination })).toContain(
    "grant messages:publish",
  );
  expect(await (await holder("messages:publish")).refusal("SEND", { destination: "/queue/new" })).toContain(
    'There is no queue "new"',
  );
});

test("a revoked token closes its connections, and no others", async () => {
  const grants = { default: ["messages:consume" as const] };
  const { id, token } = await api.call("createToken", { body: { name: "leaving", grants } });
  const revoked = [
    await stompClient(server, { passcode: token }),
    await stompClient(server, { passcode: token }),
  ];
  const other = await stompClient(server);
  await api.call("revokeToken", { params: { id } });

  for (const client of revoked) {
    expect(await client.next()).toMatchObject({ command: "ERROR", text: "The token was revoked." });
    await client.closed;
  }
  expect(await other.rest()).toEqual([]);
});

test("a connection that never signs in is closed", async () => {
  const silent = new StompSocket(server);
  silent.socket.write("CONNECT\n");
  const signedIn = await stompClient(server);
  clock.advance(10_000);
  await expect(silent.next()).rejects.toThrow("Closed with no frame");
  expect(await signedIn.rest()).toEqual([]);
});

test("what a client sends behind CONNECT and before it closes is published, in order", async () => {
  const bodies = Array.from({ length: 300 }, (_, index) => `${index}`.padEnd(1_000));
  const destination = "/queue/in-a-hurry";
  new StompSocket(server).socket.end(
    Buffer.concat([
      stompFrame("CONNECT", { passcode }),
      ...bodies.map((body) => stompFrame("SEND", { destination }, body)),
    ]),
  );
  const params = { name: "in-a-hurry" };
  await expect.poll(async () => (await statsOf(api, params)).waiting, { timeout: 10_000 }).toBe(300);
  expect((await receiveAll(api, params)).map(({ body }) => body)).toEqual(bodies);
});

test("heart-beats go both ways, and a silent client has two beats of grace", async () => {
  const client = new StompSocket(server);
  client.write("CONNECT", { passcode, "accept-version": "1.1", "heart-beat": "1000,900" });
  expect((await client.next()).headers["heart-beat"]).toBe("900,1000");
  for (let round = 0; round < 3; round += 1) {
    clock.advance(1_000);
    clock.advance(1_000);
    expect(await client.rest()).toEqual([]);
  }
  expect(client.beats).toBe(6);

  for (let second = 0; second < 3; second += 1) clock.advance(1_000);
  expect((await client.next()).text).toContain("No heart-beat came for 2000 ms");
  await client.closed;
});

test("TLS carries the same frames", async () => {
  const tls = { cert: readFileSync(TEST_TLS.cert), key: readFileSync(TEST_TLS.key) };
  const secure = await serverForTest({ tls });
  const client = new StompSocket(secure, tls.cert);
  client.write("CONNECT", { passcode });
  await client.ask("SUBSCRIBE", { destination: "/queue/secret" });
  await client.ask("SEND", { destination: "/queue/secret" }, "hush");
  expect((await client.next("MESSAGE")).text).toBe("hush");
  const listed = await secure.broker.clientDirectory.list("default", { limit: 10 });
  expect(only(listed.items)).toMatchObject({ protocol: "stomp", version: "1.0", transport: "tls" });
});

test("a stopping server says so, and what was held spends no attempt", async () => {
  const own = await serverForTest();
  const client = await stompClient(own);
  await client.ask("SEND", { destination: "/queue/held" }, "one");
  await client.ask("SUBSCRIBE", { destination: "/queue/held", id: "1", ack: "client" });
  await client.next("MESSAGE");
  await own.restart();

  expect((await client.next()).text).toContain("The server is stopping");
  expect(await receiveAll(own.api, { name: "held" })).toMatchObject([{ body: "one", attempt: 1 }]);
  expect(own.logged).toEqual([]);
});
