import { MB, queuesQuery } from "@respool/contracts";
import { contract, refusedAs, withRig } from "@respool/testing/contract";
import { expectDiskToShrinkTo } from "@respool/testing/disk-space";
import { ACTOR, numbered } from "@respool/testing/rig";
import { DELIVERED, OUTPUT, UNREACHABLE } from "@respool/testing/scripted-destination";
import { testOn } from "@respool/testing/stores";
import { sqlite } from "@respool/testing/test-engines";
import { expect } from "vitest";

contract("queues are listed by name, in pages, and a filter is plain text", async (rig) => {
  for (const name of ["b", "A-100%", "a_1", "a-1"]) await rig.queue(name);
  const names = async (query) =>
    (await rig.workspace.queues.list(queuesQuery.parse({ limit: 3, ...query }))).items.map(
      ({ name }) => name,
    );
  const { nextCursor } = await rig.workspace.queues.list(queuesQuery.parse({ limit: 3 }));

  expect([await names({}), await names({ cursor: nextCursor })]).toEqual([["A-100%", "a-1", "a_1"], ["b"]]);
  expect([await names({ q: "%" }), await names({ q: "_" }), await names({ q: "a-" })]).toEqual([
    ["A-100%"],
    ["a_1"],
    ["A-100%", "a-1"],
  ]);
});

contract("a queue's oldest message is the first published, wherever it stands", async (rig) => {
  await rig.queue("q");
  const oldestAt = new Date(rig.clock.now()).toISOString();
  await rig.send("q", ["first"]);
  await rig.receive("q");
  await rig.advance(1_000);
  await rig.fail("q", ["replayed"]);
  await rig.test(await rig.cause());

  expect(await rig.stats("q")).toMatchObject({ oldestAt, waiting: 1, inFlight: 1 });
});

contract("saving the same settings again records nothing", async (rig) => {
  await rig.queue("q", { maxAttempts: 2, subscriptions: ["a"] });
  await rig.queue("q", { maxAttempts: 2, subscriptions: ["a"] });
  await rig.queue("q", { maxAttempts: 2, subscriptions: ["b"] });
  await rig.restart();

  expect(await rig.audit()).toEqual(["queue.change", "queue.create", "workspace.create"]);
});

contract("deleting a queue removes its messages, records how many, and keeps its failures", async (rig) => {
  await rig.queue("q", { subscriptions: ["t"] });
  await rig.fail("q", ["failed"]);
  await rig.send("q", numbered(2_500));
  await rig.receive("q", 10);
  await rig.workspace.queues.delete("q", ACTOR);
  await rig.advance();

  await expect(rig.stats("q")).rejects.toMatchObject(refusedAs("not-found"));
  expect(await rig.publish("t", "x")).toMatchObject({ queues: 0 });
  expect((await rig.workspace.describe()).stats).toMatchObject({
    queues: 0,
    waiting: 0,
    inFlight: 0,
    failed: 1,
  });
  expect((await rig.audit())[0]).toBe("queue.delete 2500");
  await expect(rig.replay(await rig.cause())).rejects.toMatchObject(refusedAs("queue-gone", /toQueue/));
});

contract("a queue created again gets back its failures, and none of its deleted messages", async (rig) => {
  await rig.queue("q");
  await rig.fail("q", ["failed"]);
  await rig.send("q", numbered(8_000));
  await rig.workspace.queues.delete("q", ACTOR);
  await rig.queue("q");
  await rig.send("q", ["new"]);
  await rig.test(await rig.cause());

  expect(await rig.receive("q")).toEqual([]);
  await rig.restart();
  expect(await rig.drain("q")).toEqual(["failed", "new"]);
});

// PostgreSQL's files shrink only from their ends: see autovacuum.postgres.test.ts.
testOn("SQLite")(
  "G10, disk never returns: the file shrinks although another queue holds one old message",
  async () =>
    withRig(await sqlite(), async (rig) => {
      await rig.queue("old");
      await rig.queue("big");
      await rig.send("old", ["first"]);
      await rig.send("big", Array(2_000).fill("x".repeat(10_000)));
      await rig.send("old", ["last"]);
      expect(await rig.storage.bytesOnDisk()).toBeGreaterThan(20 * MB);

      await rig.workspace.messages.purge("big", undefined, ACTOR);
      await expectDiskToShrinkTo(rig, 2 * MB);
      expect(await rig.drain("old")).toEqual(["first", "last"]);
    }),
);

contract("queues are sorted on the server, and a page goes on where the last ended", async (rig) => {
  await rig.queue("endpoint", { type: "topic-endpoint" });
  for (const [name, count] of [
    ["c", 1],
    ["a", 2],
    ["d", 0],
    ["b", 2],
  ]) {
    await rig.queue(name);
    await rig.send(name, numbered(count));
    await rig.advance(1_000);
  }
  const names = async (query) => {
    const list = (cursor) =>
      rig.workspace.queues.list(queuesQuery.parse({ limit: 1, type: "queue", ...query, cursor }));
    const found = [];
    for (let page = await list(undefined); ; page = await list(page.nextCursor)) {
      found.push(...page.items.map(({ name }) => name));
      if (!page.nextCursor) return found.join("");
    }
  };

  expect(await names({ order: "desc" })).toBe("dcba");
  expect(await names({ sort: "waiting", order: "desc" })).toBe("abcd");
  expect(await names({ sort: "waiting" })).toBe("dcab");
  expect(await names({ sort: "oldest", order: "desc" })).toBe("cabd");
  expect(await names({ type: "topic-endpoint" })).toBe("endpoint");
});

contract("attention names the queues that are down, unread, nearly full or held", async (rig) => {
  rig.destination.answer = () => UNREACHABLE;
  const queues = {
    down: { output: OUTPUT },
    unread: {},
    read: { maxMessages: 5 },
    held: { outgoing: false },
  };
  for (const [name, settings] of Object.entries(queues)) {
    await rig.queue(name, settings);
    await rig.send(name, numbered(4));
  }
  await rig.receive("read", 1);
  await rig.advance();
  const found = Object.entries(await rig.workspace.queues.attention()).map(([why, { items }]) => [
    why,
    items.map(({ name }) => name),
  ]);

  expect(Object.fromEntries(found)).toEqual({
    outputsDown: ["down"],
    unread: ["unread"],
    nearlyFull: ["read"],
    held: ["held"],
    stuckConsumers: [],
    crashingConsumers: [],
    deletingFailures: [],
  });
});

contract("testing an output stores nothing, and a success ends its outage at once", async (rig) => {
  rig.destination.answer = () => UNREACHABLE;
  await rig.queue("q", { output: OUTPUT });
  await rig.send("q", ["x"]);
  await rig.advance();
  expect(await rig.workspace.queues.testOutput("q", ACTOR)).toMatchObject({
    delivered: false,
    error: "No connection",
  });

  rig.destination.answer = () => DELIVERED;
  expect(await rig.workspace.queues.testOutput("q", ACTOR)).toMatchObject({ delivered: true, error: null });
  expect((await rig.audit())[0]).toMatch(/^queue\.test-output/);
  await rig.advance();
  expect(await rig.stats("q")).toMatchObject({ entered: 1, delivered: 1 });
});

contract(
  "purged messages return: acknowledge some, retry others, purge and restart, and it is empty",
  async (rig) => {
    await rig.queue("q");
    await rig.send("q", numbered(3_500));
    await rig.ack("q", await rig.receive("q", 100));
    await rig.nack("q", await rig.receive("q", 100), "later", "transient");
    await rig.receive("q", 100);
    const job = await rig.workspace.messages.purge("q", undefined, ACTOR);
    await rig.restart(3_600_000);

    expect(await rig.job(job)).toMatchObject({ type: "purge", state: "done", moved: 3_400 });
    expect(await rig.drain("q")).toEqual([]);
    expect(await rig.stats("q")).toMatchObject({ waiting: 0, inFlight: 0, failed: 0, bytes: 0 });
    expect((await rig.audit())[0]).toBe("queue.purge 3400");
  },
);

contract("G7: a purge leaves what entered after the operator looked, also by a replay", async (rig) => {
  await rig.queue("q");
  await rig.fail("q", ["replayed later"]);
  await rig.send("q", ["seen"]);
  const { through } = await rig.workspace.queues.get("q");
  await rig.send("q", ["sent later"]);
  await rig.test(await rig.cause());

  await expect(rig.workspace.messages.purge("q", "1.zzzz", ACTOR)).rejects.toMatchObject(
    refusedAs("invalid", /through/),
  );
  expect(await rig.workspace.messages.purge("q", through, ACTOR)).toMatchObject({
    state: "done",
    total: 1,
    moved: 1,
  });
  expect(await rig.drain("q")).toEqual(["replayed later", "sent later"]);
});
