import type { Cause } from "@respool/contracts";
import { causeOf, failWaiting, newQueue, type QueueParams, statsOf } from "@respool/testing/arrange";
import { operatorOf } from "@respool/testing/operator";
import { serverForFile } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

const server = await serverForFile();
const { api } = server;
const respool = operatorOf(server);

async function failOne(params: QueueParams, error?: string): Promise<Cause> {
  await api.call("publishToQueue", { params, body: "\x1b[2Jbody" });
  return failWaiting(api, params, error);
}

test("a cause is shown without the escape codes of its error", async () => {
  const { id } = await failOne(await newQueue(api), "no \x1b]0;title\x07 good \x9b");
  const { stdout } = await respool(["causes", "show", id], { terminal: true });
  expect(stdout).toContain("no \\u001b]0;title\\u0007 good \\u009b");
  expect(stdout).not.toMatch(/[^\n\P{Cc}]/u);
});

test("a test ends with 6 while it waits, and with 1 when it fails again", async () => {
  const waiting = await failOne(await newQueue(api));
  const { code, stdout } = await respool(["test", waiting.id, "--wait", "0", "--json"]);
  expect([code, JSON.parse(stdout).test.state]).toEqual([6, "waiting"]);

  const queue = await newQueue(api);
  const run = respool(["test", (await failOne(queue)).id]);
  await run.printed("waits for a consumer");
  await failWaiting(api, queue, "still no good");
  expect(await run).toMatchObject({ code: 1, stdout: "The test message failed again: still no good\n" });
});

test("a test that repeats a 5xx names --new-keys, which a test and a replay take", async () => {
  const queue = await newQueue(api);
  const { id } = await failOne(queue);
  const failWith500 = async (...args: string[]) => {
    const run = respool(["test", ...args]);
    await run.printed("waits for a consumer");
    await failWaiting(api, queue, "HTTP 500: locked");
    return (await run).stderr;
  };
  expect(await failWith500(id)).not.toContain("--new-keys");
  const [{ id: again }] = (await api.call("listCauses", { query: { queue: queue.name } })).items;

  expect(await failWith500(again)).toMatch(/stored answer: respool test .*--new-keys/);
  expect(await failWith500(again, "--new-keys")).not.toContain("stored answer");
  const { stdout } = await respool(["replay", again, "--new-keys", "--detach", "--json"]);
  expect(JSON.parse(stdout).newKeys).toBe(true);
});

test("Ctrl-C leaves a replay running, and says how to cancel it", async () => {
  const queue = await newQueue(api);
  const { id } = await failOne(queue);
  await api.call("patchQueue", { params: queue, body: { outgoing: false } });
  const run = respool(["replay", id], { terminal: true });
  await run.printed("0 of 1 delivered");
  run.process.kill("SIGINT");
  const { code, stderr } = await run;
  expect(code).toBe(130);
  expect(stderr).toContain("The queue is held. The job waits.");
  expect((await api.call("getCause", { params: { id } })).job?.state).toBe("running");

  const cancel = /Cancel it: respool (.*)/.exec(stderr)?.[1] ?? "";
  expect(JSON.parse((await respool([...cancel.split(" "), "--json"])).stdout).state).toBe("cancelled");
});

test("discard asks first, and spares a failure that came while it asked", async () => {
  const queue = await newQueue(api);
  const { id } = await failOne(queue);
  expect(await respool(["discard", id], { input: "y\n" })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/What stays elsewhere:.*size and digest.*audit trail.*Add --yes/s),
  });
  expect(await respool(["discard", id], { input: "\n", terminal: true })).toMatchObject({ code: 1 });
  expect((await causeOf(api, queue)).count).toBe(1);

  const run = respool(["discard", id], { terminal: true });
  await run.printed("Discard them? [y/N]");
  await failOne(queue);
  run.process.stdin.end("y\n");
  expect(await run).toMatchObject({ code: 0, stdout: expect.stringContaining("1 of 1 discarded") });
  expect((await causeOf(api, queue)).count).toBe(1);
});

test("a log replay has a dry run, and the log is trimmed only with --yes", async () => {
  await api.call("putReplayLog", { body: { maxSpoolMb: 1 } });
  const queue = await newQueue(api);
  await api.call("publishToQueue", { params: queue, body: "logged" });
  expect(await respool(["replay", "log", queue.name, "--from", "beginning", "--dry-run"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`1 message will arrive in ${queue.name}.`),
  });
  expect(await respool(["trim", "--all"])).toMatchObject({ code: 2 });
  expect((await api.call("getReplayLog")).stats.messages).toBe(1);
  expect(JSON.parse((await respool(["trim", "--all", "--yes", "--json"])).stdout)).toMatchObject({
    state: "done",
    moved: 1,
  });
  expect(await statsOf(api, queue)).toMatchObject({ waiting: 1 });
});

test("failures in Overflow are counted and discarded with their cause, and can be kept longer", async () => {
  const queue = await newQueue(api, { failureRetention: { days: 3, maxMessages: 1 } });
  await failOne(queue);
  const { id } = await failOne(queue);
  server.clock.advance(1_000);
  await expect.poll(() => statsOf(api, queue)).toMatchObject({ failedInOverflow: 1 });

  expect((await respool(["causes", "show", id])).stdout).toMatch(/Failures +2\n.*2 within 7 days/s);
  expect((await respool(["queues", "set", queue.name, "--keep-failures", "90d"])).stdout).toMatch(
    /Failed +2\n/,
  );
  expect((await api.call("getCause", { params: { id } })).deletion).toBeNull();
  expect(await respool(["discard", id, "--yes"])).toMatchObject({ code: 0 });
  expect(await statsOf(api, queue)).toMatchObject({ failed: 0, overflow: 0 });
});
