import { readFileSync } from "node:fs";
import { join } from "node:path";
import { newQueue, type QueueParams, statsOf } from "@respool/testing/arrange";
import { folderForTest } from "@respool/testing/command-for-test";
import { operatorOf } from "@respool/testing/operator";
import { serverForFile } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

const server = await serverForFile();
const { api } = server;
const respool = operatorOf(server);

async function queueWith(...bodies: (string | Uint8Array)[]): Promise<QueueParams> {
  const params = await newQueue(api);
  for (const body of bodies) await api.call("publishToQueue", { params, body });
  return params;
}

test("every byte of a binary body comes back", async () => {
  const cwd = folderForTest();
  const bytes = Buffer.from(Array.from({ length: 5_000 }, (_, index) => index % 256));
  const queue = await newQueue(api);
  await respool(["publish", "--queue", queue.name], { input: bytes });
  expect(await respool(["consume", queue.name, "--raw"], { cwd, within: '"$@" > body' })).toMatchObject({
    code: 0,
  });
  expect(readFileSync(join(cwd, "body"))).toEqual(bytes);
  expect(await statsOf(api, queue)).toMatchObject({ waiting: 0, inFlight: 0, failed: 0 });
});

test("a message of which the file took only a part stays in its queue", async () => {
  const queue = await queueWith("x".repeat(5_000));
  const within = 'ulimit -f 1; "$@" > body';
  expect(await respool(["consume", queue.name], { cwd: folderForTest(), within })).toMatchObject({
    code: 1,
    stderr: "The output cannot be written: file too large.\n",
  });
  expect(await statsOf(api, queue)).toMatchObject({ waiting: 1, inFlight: 0 });
});

test("a closed pipe ends it quietly, and what it could not write stays in the queue", async () => {
  const queue = await queueWith("one", "two");
  const run = respool(["consume", queue.name, "--all"]);
  run.process.stdout.destroy();
  expect(await run).toMatchObject({ code: 0, stderr: "" });
  expect(await statsOf(api, queue)).toMatchObject({ waiting: 2, inFlight: 0 });
});

test("at Ctrl-C all that was printed is acknowledged, and a terminal has got no escape code", async () => {
  const queue = await queueWith("\x1b]0;title\x07a\nb", Uint8Array.of(0xff, 0x1b));
  const run = respool(["consume", queue.name, "--follow"], { terminal: true });
  await run.printed("Base64");
  run.process.kill("SIGINT");
  expect(await run).toMatchObject({ code: 130, stdout: "\\u001b]0;title\\u0007a\nb\nBase64: /xs=\n" });
  expect(await statsOf(api, queue)).toMatchObject({ waiting: 0, inFlight: 0, failed: 0 });
});

test("with --json a message is a line without its receipt, and with none the exit code is 6", async () => {
  const { name } = await newQueue(api);
  await respool(["publish", "--queue", name, "-H", "region=eu", "-H", "region=us", "-"], { input: "Zoë" });
  const message = JSON.parse((await respool(["consume", name, "--json"])).stdout);
  expect(message).toMatchObject({ body: "Zoë", headers: { region: ["eu", "us"] } });
  expect(message).not.toHaveProperty("receipt");

  await respool(["pause", "--queue", name]);
  expect(await respool(["consume", name])).toEqual({
    code: 6,
    stdout: "",
    stderr: "No message came.\nThe queue is held.\n",
  });
});

test("an empty input is not published", async () => {
  const queue = await newQueue(api);
  expect(await respool(["publish", "--queue", queue.name], { input: "" })).toMatchObject({ code: 2 });
  expect(await statsOf(api, queue)).toMatchObject({ waiting: 0 });
});
