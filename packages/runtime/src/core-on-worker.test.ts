import { Readable } from "node:stream";
import { sourceInput } from "@respool/contracts";
import { checkStore } from "@respool/store";
import { refusedAs } from "@respool/testing/contract";
import { ACTOR, ALL, numbered } from "@respool/testing/rig";
import { DELIVERED, OUTPUT, REFUSED } from "@respool/testing/scripted-destination";
import { sqlite } from "@respool/testing/test-engines";
import { WorkerRig } from "@respool/testing/worker/worker-rig";
import { afterAll, beforeAll, expect, test } from "vitest";

// One thread serves them all, as it takes seconds to load. Each test has queues of its own.
let rig: WorkerRig;

beforeAll(async () => {
  rig = new WorkerRig(await sqlite());
  await rig.start();
});

afterAll(async () => {
  await rig.stop();
  expect((await checkStore(rig.storage.place)).problems).toEqual([]);
  expect(rig.faults).toEqual([]);
  await rig.storage.remove();
});

const causeIn = async (queue) => (await rig.causes()).find((cause) => cause.queue === queue);

test("on a worker thread, confirmed messages outlast a restart, in order and byte for byte", async () => {
  await rig.queue("kept");
  await rig.send("kept", numbered(3));
  await rig.send("kept", ["-"], { body: Buffer.from("00ff", "hex") });
  await rig.restart();

  const messages = await rig.receive("kept");
  expect(messages).toMatchObject([{ body: "1" }, { body: "2" }, { body: "3" }, { bodyBase64: "AP8=" }]);
  await rig.ack("kept", messages);
  expect(await rig.stats("kept")).toMatchObject({ waiting: 0, inFlight: 0, delivered: 4 });
});

test("on a worker thread, the writes of one window share a commit", async () => {
  await rig.queue("grouped");
  await rig.send("grouped", ["first"]);
  await rig.advance();
  const commits = [];
  rig.core.onCommit(({ queueIds }) => commits.push(queueIds.size));
  await Promise.all(numbered(50).map((body) => rig.send("grouped", [body])));

  expect(commits).toEqual([1]);
  expect(await rig.drain("grouped")).toEqual(["first", ...numbered(50)]);
});

test("on a worker thread, a refusal keeps its code and its fields", async () => {
  await expect(rig.send("missing", ["x"])).rejects.toMatchObject({ name: "Refusal" });
  await expect(rig.workspace.queues.get("missing")).rejects.toMatchObject(refusedAs("not-found", /missing/));
  await rig.queue("strict");
  await expect(rig.workspace.queues.patch("strict", { maxAttempts: -1 }, ACTOR)).rejects.toMatchObject({
    code: "invalid",
    fields: [{ field: "maxAttempts" }],
  });
});

test("on a worker thread, an output's failures are grouped, tested and replayed", async () => {
  rig.destination.answer = () => REFUSED;
  await rig.queue("hook", { output: OUTPUT });
  await rig.send("hook", numbered(5));
  await rig.advance();
  expect(await causeIn("hook")).toMatchObject({ count: 5, reason: "refused" });

  rig.destination.answer = () => DELIVERED;
  await rig.test(await causeIn("hook"));
  await rig.advance();
  expect(await rig.job(await rig.replay(await causeIn("hook")))).toMatchObject({ state: "done", moved: 4 });
  expect(await rig.stats("hook")).toMatchObject({ waiting: 0, delivered: 5 });
});

test("on a worker thread, failures are exported and imported", async () => {
  await rig.queue("from");
  await rig.queue("to");
  await rig.fail("from", ["a", "b"], "no stock");
  const lines = await Readable.from(await rig.workspace.exports.failures({ queue: "from" }, ACTOR)).toArray();
  const file = Buffer.from(lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  await rig.workspace.imports.run(Readable.from([file]), { toQueue: "to" }, ACTOR);
  await rig.advance();

  expect(await causeIn("to")).toMatchObject({ count: 2, sampleError: "no stock" });
});

test("on a worker thread, messages overflow, expire and come again from the replay log", async () => {
  await rig.log();
  await rig.queue("small", { maxMessages: 1, whenFull: "overflow" });
  await rig.queue("logged", { subscriptions: ["news"] });
  await rig.queue("brief");
  await rig.send("small", ["in", "over"]);
  await rig.send("brief", ["stale"], { ttlMs: 1_000 });
  await rig.publish("news", "again");
  expect(await rig.drain("logged")).toEqual(["again"]);
  await rig.advance(2_000);
  await rig.replayLog("logged");

  expect(await rig.drain("logged")).toEqual(["again"]);
  expect(await causeIn("brief")).toMatchObject({ count: 1, reason: "expired" });
  expect((await rig.workspace.overflow.list(ALL)).items).toMatchObject([{ preview: "over" }]);
});

test("on a worker thread, another broker's dead letters are drained into a cause", async () => {
  rig.source.deadLetter("a");
  const source = sourceInput.parse({ type: "rabbitmq", url: "amqp://rabbit.test", queue: "dead" });
  await rig.workspace.sources.put("rabbit", source, ACTOR);
  await rig.advance();

  expect(await causeIn("rabbit/orders")).toMatchObject({ count: 1, sampleError: "no stock" });
});
