import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import { promisify } from "node:util";
import { findProgram } from "@respool/testing/find-program";
import { inCheckout } from "@respool/testing/paths";
import { startServer, type TestServer } from "@respool/testing/start-server";
import { beforeAll, expect, test } from "vitest";

const run = promisify(execFile);
const timeout = 30_000;
const BINARY = Buffer.from("08FFFE0080", "hex");

type Program = "mosquitto_pub" | "mosquitto_sub";

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
  return server.stop;
});

function pathOf(program: Program): string {
  const path = findProgram(program);
  if (!path) throw new Error(`${program} is missing. It is in Debian's mosquitto-clients.`);
  return path;
}

/** Resolves with what it printed. No argument may have a space. */
async function mosquitto(program: Program, args: string, input?: Buffer): Promise<Buffer> {
  const at = `-h 127.0.0.1 -p ${server.ports.mqtt} -u default -P ${server.adminToken}`;
  const running = run(pathOf(program), `${at} ${args}`.split(" "), { encoding: "buffer", timeout });
  running.child.stdin?.end(input);
  const { stdout, stderr } = await running;
  expect(stderr.toString()).toBe("");
  return stdout;
}

test("the manual's example gets the message that it missed", async () => {
  const manual = readFileSync(inCheckout("docs/mqtt.md"), "utf8");
  const script = /```sh\n([^`]+)```/.exec(manual)?.[1] ?? "";
  const folders = [dirname(pathOf("mosquitto_pub")), dirname(pathOf("mosquitto_sub")), process.env.PATH];
  const env = { PATH: folders.join(delimiter), TOKEN: server.adminToken };

  const printed = await run("sh", ["-ec", script.replace("1883", `${server.ports.mqtt}`)], { env, timeout });

  expect(printed).toEqual({ stdout: "plant/oven/temp 212\n", stderr: "" });
});

for (const version of ["mqttv311", "mqttv5"]) {
  test(`${version}: a binary message is retained and delivered at each QoS`, async () => {
    for (const qos of [0, 1, 2]) {
      const topic = `-V ${version} -q ${qos} -t ${version}/${qos}`;
      await mosquitto("mosquitto_pub", `${topic} -r -s`, BINARY);

      const printed = await mosquitto("mosquitto_sub", `${topic} -C 1 -F %q,%X`);

      expect(printed.toString()).toBe(`${qos},08FFFE0080\n`);
    }
  });
}

test("a binary body with headers goes through a queue to HTTP and back, unchanged", async () => {
  const params = { name: "parts" };
  const properties = "-D publish user-property site Zürich -D publish content-type application/x-thing";
  const message = {
    bodyBase64: BINARY.toString("base64"),
    contentType: "application/x-thing",
    headers: { site: "Zürich" },
  };
  await server.api.call("putQueue", { params, body: {} });

  await mosquitto("mosquitto_pub", `-V 5 -q 2 -t $queue/parts ${properties} -s`, BINARY);
  expect((await server.api.call("receive", { params, body: {} })).items).toMatchObject([message]);

  await server.api.call("publishBatch", { body: { messages: [{ queue: "parts", ...message }] } });
  const printed = await mosquitto("mosquitto_sub", "-V 5 -q 1 -t $queue/parts -C 1 -F %X,%C,%P");
  expect(printed.toString()).toBe("08FFFE0080,application/x-thing,site:Zürich\n");
});
