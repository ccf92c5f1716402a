import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { MB } from "@respool/contracts";
import { checkStore } from "@respool/store";
import { newQueue, receiveAll, statsOf } from "@respool/testing/arrange";
import { publishPacket, RawMqtt } from "@respool/testing/clients/raw-mqtt";
import { stompClient } from "@respool/testing/clients/stomp-socket";
import { commandForTest, folderForTest } from "@respool/testing/command-for-test";
import { serverForTest } from "@respool/testing/start-in-process";
import type { TestServer } from "@respool/testing/start-server";
import { expect, test, vi } from "vitest";

const PATIENCE = { timeout: 15_000 };
const PRLIMIT = process.env.RESPOOL_PRLIMIT ?? "prlimit";
const IS_LINUX = process.platform === "linux";
if (!IS_LINUX) console.error("The test of a limit on a file's size is left out, as only Linux has prlimit.");

/** The kernel then refuses each write that would end beyond this. */
async function limitFiles({ process: { pid } }: TestServer, bytes: number | "unlimited"): Promise<void> {
  await promisify(execFile)(PRLIMIT, [`--pid=${pid}`, `--fsize=${bytes}:`]);
}

async function readiness({ url }: { url: string }): Promise<unknown> {
  return (await fetch(`${url}readyz`)).json();
}

test("each protocol refuses a publish to a full disk in its own way, and /readyz names the cause", async () => {
  const server = await serverForTest();
  const params = await newQueue(server.api, { subscriptions: ["t"] });
  const stomp = await stompClient(server);
  const mqtt = await RawMqtt.connect(server);
  const older = await RawMqtt.connect(server, { protocolVersion: 4 });
  server.disk.freeBytes = 0;

  expect(await server.api.refusal("publishToQueue", { params, body: "x" })).toMatchObject({
    status: 507,
    code: "disk-full",
  });
  expect(await stomp.refusal("SEND", { destination: "/topic/t", persistent: "true" })).toMatch(
    /disk is nearly full/,
  );
  for (const qos of [1, 2] as const) expect(await mqtt.publish("t", "x", { qos })).toBe(0x97);
  expect(await older.send(publishPacket("t", "x")).rest()).toEqual([]);
  expect(await readiness(server)).toMatchObject({
    status: 503,
    detail: expect.stringContaining("disk is nearly full"),
  });

  server.disk.freeBytes = Infinity;
  expect([await readiness(server), await mqtt.publish("t", "x")]).toEqual([{ status: "ready" }, 0]);
  expect(await statsOf(server.api, params)).toMatchObject({ waiting: 1 });
});

test.runIf(IS_LINUX)(
  "G1, G4: a server whose writes the kernel refuses confirms nothing, and recovers",
  async () => {
    const server = await commandForTest();
    const { api } = server;
    const params = await newQueue(api);
    const publish = async (body: string) => (await api.send("publishToQueue", { params, body })).status;
    const through = await newQueue(api, { subscriptions: ["t"] });
    const confirmed = await publish("before");

    await limitFiles(server, 4 * MB);
    expect(await publish("x".repeat(5 * MB))).toBe(507);
    // More than the limit passes through the WAL, so these fit only if its room is used again.
    const passing = { params: { topic: "t" }, body: "x".repeat(MB / 2) };

    for (let sent = 0; sent < 10; sent += 1) {
      await vi.waitFor(() => api.call("publishToTopic", passing), PATIENCE);
      const ack = (await vi.waitFor(() => receiveAll(api, through), PATIENCE)).map(({ receipt }) => receipt);
      await vi.waitFor(() => api.call("settle", { params: through, body: { ack } }), PATIENCE);
    }

    await limitFiles(server, 0);
    expect(await publish("refused")).toBe(507);
    expect(await readiness(server)).toMatchObject({
      status: 503,
      detail: expect.stringContaining("disk takes no more"),
    });

    await limitFiles(server, "unlimited");
    expect([await readiness(server), await publish("after")]).toEqual([{ status: "ready" }, confirmed]);
    await server.kill("SIGKILL");
    expect(await checkStore({ folder: server.data })).toMatchObject({
      bodies: { count: 2, bytes: "beforeafter".length },
      problems: [],
    });
  },
);

test.runIf(IS_LINUX).each([
  ["opening the database", 0],
  ["its first commit", 40_000],
])("a start that finds no room for %s says so in one line, and loses nothing", async (_, bytes) => {
  const data = folderForTest();
  const first = await commandForTest({ data });
  const params = await newQueue(first.api);
  await first.api.call("publishToQueue", { params, body: "kept" });
  await first.kill("SIGTERM");

  await expect(commandForTest({ data, under: [PRLIMIT, `--fsize=${bytes}`] })).rejects.toThrow(
    /^Exit code 1: Respool cannot start\. .*The disk takes no more.* It is full.*\n$/,
  );
  expect(await checkStore({ folder: data })).toMatchObject({ bodies: { count: 1 }, problems: [] });
});
