import { MB } from "@respool/contracts";
import { contract, refusedAs } from "@respool/testing/contract";
import { expectDiskToShrinkTo } from "@respool/testing/disk-space";
import { ACTOR, ALL, bytesIn, numbered, type Rig } from "@respool/testing/rig";
import { expect } from "vitest";

const iso = (ms: number) => new Date(ms).toISOString();
const spool = async (rig: Rig) => (await rig.workspace.describe()).stats;

contract(
  "the log is absent until created, then takes every persistent message and keeps it after delivery",
  async (rig) => {
    await rig.queue("q", { subscriptions: ["t"] });
    await rig.publish("t", "before");
    await expect(rig.workspace.replayLog.get()).rejects.toMatchObject(refusedAs("not-found"));
    await rig.log();
    await rig.publish("t", "routed");
    await rig.publish("nobody", "unrouted");
    await rig.publish("t", "direct", { direct: true });
    await rig.send("q", ["by name", "by name"], { idempotencyKey: "once" });
    await rig.drain("q");
    await rig.restart();

    expect(await rig.logged()).toEqual(["routed", "unrouted", "by name"]);
    const bytes = ["t", "routed", "nobody", "unrouted"].join("").length + bytesIn("q", "by name");
    expect((await rig.workspace.replayLog.get()).stats).toMatchObject({
      messages: 3,
      bytes,
      oldestAt: iso(rig.clock.now()),
    });
    expect(await spool(rig)).toMatchObject({ bytes, logOnlyBytes: bytes });
  },
);

contract("G4: a refused publish is not logged", async (rig) => {
  await rig.log();
  await rig.queue("q", { maxMessages: 1 });

  await expect(rig.send("q", ["1", "2"])).rejects.toMatchObject(refusedAs("queue-full"));
  expect(await rig.logged()).toEqual([]);
});

contract(
  "the topic filter and the incoming switch keep messages out of the log, and not from queues",
  async (rig) => {
    const change = (patch) => rig.workspace.replayLog.patch(patch, ACTOR);
    await rig.queue("q", { subscriptions: [">"] });
    await rig.log({ subscriptions: ["plant/>", "!plant/test/>"] });
    await rig.publish("shop/a", "filter off");
    await change({ topicFilterEnabled: true });
    for (const topic of ["plant/a", "plant/test/a", "shop/a"]) await rig.publish(topic, topic);
    await change({ incoming: false });
    await rig.publish("plant/a", "incoming off");

    expect(await rig.logged()).toEqual(["filter off", "plant/a"]);
    expect((await rig.workspace.replayLog.get()).totals).toMatchObject({ logged: 2, filteredOut: 2 });
    expect(await rig.drain("q")).toHaveLength(5);
  },
);

contract(
  "at its quota the oldest go, a lower quota trims at once, and queues keep their copies",
  async (rig) => {
    await rig.log({ maxSpoolMb: (4 * bytesIn("q", "1")) / MB });
    await rig.queue("q");
    for (const body of numbered(6)) await rig.send("q", [body]);
    expect(await rig.logged()).toEqual(numbered(4, 3));

    await rig.workspace.replayLog.patch({ maxSpoolMb: bytesIn("q", "1") / MB }, ACTOR);
    expect(await rig.logged()).toEqual(["6"]);
    expect((await rig.workspace.replayLog.get()).totals.trimmed).toBe(5);
    expect(await rig.drain("q")).toEqual(numbered(6));
  },
);

contract(
  "a quota that is lowered by more than one step's worth is reached in the background",
  async (rig) => {
    await rig.log();
    await rig.queue("q");
    await rig.send("q", numbered(6_000, 1_000));
    await rig.workspace.replayLog.patch({ maxSpoolMb: bytesIn("q", "6998", "6999") / MB }, ACTOR);
    await rig.advance(250);

    expect(await rig.logged()).toEqual(["6998", "6999"]);
  },
);

contract("at the workspace's quota the log gives way first, and a refusal costs it nothing", async (rig) => {
  const one = bytesIn("q", "a");
  await rig.configure({ maxSpoolMb: (6 * one) / MB });
  await rig.log();
  await rig.queue("q");
  await rig.send("q", ["a"]);
  for (const body of numbered(5)) await rig.publish("unrouted", body);

  await expect(rig.send("q", ["x".repeat(4 * one + 2)])).rejects.toMatchObject(refusedAs("spool-full"));
  expect(await rig.logged()).toEqual(["a", ...numbered(5)]);
  const double = "b".repeat(one + 1);
  await rig.send("q", [double]);
  expect(await rig.logged()).toEqual(["3", "4", "5", double]);
  expect(await spool(rig)).toMatchObject({ bytes: 6 * one, waiting: 2 });
});

contract("a trim takes what was logged before a time, as its preview and the histogram say", async (rig) => {
  const { replayLog } = rig.workspace;
  const start = rig.clock.now();
  await rig.log();
  await rig.queue("q");
  await rig.send("q", numbered(2_500, 1_000));
  await rig.advance(120_000);
  await rig.send("q", ["kept"]);
  const before = iso(start + 120_000);

  const { stepMs, buckets } = await replayLog.histogram();
  expect([stepMs, buckets.length]).toEqual([5_000, 25]);
  expect(buckets.filter(({ messages }) => messages > 0)).toEqual([
    { from: iso(start), messages: 2_500, bytes: 2_500 * bytesIn("q", "1000") },
    { from: before, messages: 1, bytes: bytesIn("q", "kept") },
  ]);
  expect((await replayLog.messages({ ...ALL, from: before })).items).toMatchObject([
    { preview: "kept", loggedAt: before },
  ]);
  expect(await replayLog.previewTrim({ before })).toMatchObject({
    messages: 2_500,
    bytes: 2_500 * bytesIn("q", "1000"),
    breaks: [],
  });

  const job = await replayLog.trim({ before }, ACTOR);
  await rig.restart();
  expect(await rig.job(job)).toMatchObject({ type: "trim", state: "done", total: 2_500, moved: 2_500 });
  expect(await rig.logged()).toEqual(["kept"]);
  expect((await rig.audit())[0]).toBe("replay-log.trim 2500");
  expect((await rig.stats("q")).waiting).toBe(2_501);
});

contract("G7: a trim of all leaves what was logged after its preview", async (rig) => {
  await rig.log();
  await rig.publish("t", "seen");
  const { through } = await rig.workspace.replayLog.previewTrim({ all: true });
  await rig.publish("t", "later");
  await rig.workspace.replayLog.trim({ all: true, through }, ACTOR);

  expect(await rig.logged()).toEqual(["later"]);
});

contract("times in the log never go back, although the clock does", async (rig) => {
  await rig.log();
  await rig.publish("t", "1");
  const loggedAt = iso(rig.clock.now());
  rig.clock.jump(-60_000);
  await rig.publish("t", "2");

  expect((await rig.workspace.replayLog.messages({ ...ALL, from: loggedAt })).items).toMatchObject([
    { loggedAt },
    { loggedAt },
  ]);
});

for (const action of ["trimmed", "deleted"]) {
  contract(`G10: the disk space of a log that is ${action} comes back`, async (rig) => {
    await rig.log();
    await rig.queue("q");
    await rig.send("q", Array(2_000).fill("x".repeat(10_000)));
    await rig.drain("q");
    await rig.advance(5_000, { stepMs: 1_000 });
    expect(await rig.storage.bytesOnDisk()).toBeGreaterThan(20 * MB);

    await (action === "trimmed"
      ? rig.workspace.replayLog.trim({ all: true }, ACTOR)
      : rig.workspace.replayLog.delete(ACTOR));
    await expectDiskToShrinkTo(rig, 2 * MB);
    expect(await spool(rig)).toMatchObject({ bytes: 0, logBytes: 0 });
  });
}
