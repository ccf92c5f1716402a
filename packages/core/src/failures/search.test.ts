import { gzipSync } from "node:zlib";
import { MB, queuesQuery } from "@respool/contracts";
import { contract } from "@respool/testing/contract";
import { ACTOR, ALL, numbered } from "@respool/testing/rig";
import { expect } from "vitest";
import { DAY_MS } from "../time.ts";

const search = (rig, filter) => rig.workspace.matches.search({ limit: 20, ...filter });
const found = async (rig, filter) => ({ ...filter, through: (await search(rig, filter)).through });
const replay = (rig, request) =>
  rig.workspace.matches.replay({ deliverStale: false, stopAfterFailures: 0, ...request }, ACTOR);
const discard = (rig, request) => rig.workspace.matches.discard(request, ACTOR);
const previews = (items) => items.map(({ preview }) => preview);
const left = async (rig) => previews(await rig.failures()).sort();
const hits = (count) => numbered(count).map((number) => `hit ${number}`);

/** With the broker stopped, the job moves only when the test steps it. */
async function startAndStep(rig, start) {
  await rig.broker.stop();
  const job = await start();
  const [id] = await rig.core.jobSteps.unendedIds();
  return { job, moved: (await rig.core.jobSteps.step(id, rig.clock.now())).moved };
}

contract("a search matches what a person sees, and its discard takes just those", async (rig) => {
  await rig.queue("q");
  const others = ['{"name":"Muller","note":"a,b"}', String.raw`{"path":"M\\u00fcller"}`];
  await rig.fail("q", others);
  await rig.fail("q", [
    String.raw`{"name":"M\u00fcller","tags":[1,{}],"url":"a\/b \ud83d\ude00"}`,
    JSON.stringify({ inner: String.raw`{"name":"M\u00FCller"}` }),
    "Mu\u0308ller",
    "<name>M&#252;ller</name>",
    gzipSync("Müller"),
    gzipSync(`Müller${" ".repeat(8 * MB)}`),
  ]);
  await rig.fail("q", [Buffer.from("Müller", "latin1")], "bad", {
    contentType: "text/plain; charset=ISO-8859-1",
  });
  await rig.fail("q", ["in the error"], String.raw`HTTP 422: {"error":"no M\u00fcller"}`);
  const count = async (q) => (await search(rig, { q })).matched;

  for (const q of ["Müller", " MÜLLER\t", "Mu\u0308ller"]) expect(await count(q), q).toBe(8);
  for (const q of [
    '"name": "Müller",',
    '{\n  "name": "M\\u00fcller",\n  "tags": [\n    1,\n    {}\n  ],',
    "a/b 😀",
    "muller",
  ])
    expect(await count(q), q).toBe(1);
  for (const q of ["a, b", "Mül ler"]) expect(await count(q), q).toBe(0);
  expect(previews(await rig.failures())).toContain("Müller");

  await rig.job(await discard(rig, await found(rig, { q: "Müller " })));
  expect(await left(rig)).toEqual(others);
});

contract("queues and the audit trail are searched in the same way", async (rig) => {
  await rig.queue("Mu\u0308ller");
  expect((await rig.workspace.queues.list(queuesQuery.parse({ q: " müller " }))).items).toHaveLength(1);
  expect((await rig.workspace.audit.list({ limit: 9, target: " müller " })).items).toHaveLength(1);
});

contract(
  "a search finds text and times, counts past its limit, and the list goes on from it",
  async (rig) => {
    await rig.queue("q");
    await rig.fail("q", ['{"id":9007199254740992}', '{"id":9007199254740993}']);
    await rig.advance(1_000);
    const at = new Date(rig.clock.now()).toISOString();
    await rig.fail("q", hits(3), "No Such Column", { headers: [["tenant", "acme"]] });
    const list = async (query) => previews((await rig.workspace.failures.list({ ...ALL, ...query })).items);

    expect(previews((await search(rig, { q: "9007199254740993" })).items)).toEqual([
      '{"id":9007199254740993}',
    ]);
    expect(await list({ from: at })).toEqual(hits(3).reverse());
    expect(await list({ before: at })).toHaveLength(2);
    expect(await list({ before: at, q: "acme" })).toEqual([]);
    await expect(list({ from: at, before: at })).rejects.toThrow(/before.*later than from/);
    const first = await search(rig, { q: "such column", limit: 2 });
    expect(first).toMatchObject({ looked: 5, total: 5, matched: 3, nextCursor: null });
    expect([...previews(first.items), ...(await list({ q: "ACME", cursor: first.listCursor }))]).toEqual(
      hits(3).reverse(),
    );
  },
);

contract("a long search answers in parts, and gives its mark only at the end", async (rig) => {
  await rig.queue("q");
  for (const hit of hits(9)) await rig.fail("q", [hit.padEnd(9 * MB)]);
  const filter = { q: "hit", cause: (await rig.cause()).id };
  const first = await search(rig, filter);
  expect(first).toMatchObject({ looked: 8, total: 9, matched: 8, through: null });
  await rig.fail("q", ["hit later"]);
  const last = await search(rig, { ...filter, cursor: first.nextCursor });
  expect(last).toMatchObject({ looked: 9, matched: 9, nextCursor: null, items: [{}] });
  await expect(search(rig, { q: "other", cursor: first.nextCursor })).rejects.toThrow(/cursor/);

  const { moved } = await startAndStep(rig, () => discard(rig, { ...filter, through: last.through }));
  expect(moved).toBe(1);
  await rig.restart();
  await rig.advance();
  expect(await left(rig)).toEqual(["hit later"]);
});

contract(
  "G7: a discard of matches needs their count, survives a restart, and spares the rest",
  async (rig) => {
    for (const name of ["a", "b"]) await rig.queue(name);
    await rig.fail("a", ["miss", ...hits(300)]);
    await rig.fail("b", ["hit b"]);
    const request = await found(rig, { q: "Hit" });
    await rig.fail("a", ["hit later"]);
    await expect(discard(rig, request)).rejects.toThrow(/confirmCount/);
    await expect(discard(rig, { ...request, confirmCount: 302 })).rejects.toThrow(/301 failures matched/);
    await expect(discard(rig, { ...request, q: "i", confirmCount: 301 })).rejects.toThrow(/through/);

    const { job, moved } = await startAndStep(rig, () => discard(rig, { ...request, confirmCount: 301 }));
    expect(moved).toBe(249);
    await rig.restart();
    expect(await rig.job(job)).toMatchObject({
      type: "search-discard",
      state: "done",
      moved: 301,
      total: 301,
    });
    expect(await left(rig)).toEqual(["hit later", "miss"]);
    expect((await rig.workspace.audit.list(ALL)).items[0]).toMatchObject({
      action: "failures.discard-matches",
      target: 'Failed messages: containing "Hit"',
      count: 301,
    });
  },
);

contract("a search by a cause's value discards only the failures with that value", async (rig) => {
  await rig.queue("q");
  for (const column of ["sku", "lot"]) await rig.fail("q", [column], `column "${column}" does not exist`);
  await rig.job(await discard(rig, await found(rig, { cause: (await rig.cause()).id, value: "lot" })));

  expect(await left(rig)).toEqual(["sku"]);
});

contract("a replay of matches goes oldest first, and a cancel leaves the rest in place", async (rig) => {
  await rig.queue("q");
  await rig.fail("q", hits(300));
  const request = await found(rig, { q: "hit", queue: "q" });
  const { job } = await startAndStep(rig, () => replay(rig, { ...request, stopAfterFailures: 300 }));
  const inFlight = await rig.receive("q", 200);
  await rig.workspace.jobs.cancel(job.id, ACTOR);
  await rig.restart();

  expect(await rig.job(job)).toMatchObject({ state: "cancelled", moved: 200, takenBack: 50 });
  expect(inFlight.map(({ body }) => body)).toEqual(hits(200));
  expect((await left(rig)).sort()).toEqual(hits(300).slice(200).sort());
});

contract(
  "G8: a replay of matches leaves what is stale or has no queue, unless told otherwise",
  async (rig) => {
    for (const name of ["q", "gone"]) await rig.queue(name);
    await rig.fail("q", ["hit stale"], "no", { ttlMs: 1_000 });
    await rig.fail("q", ["hit fresh"]);
    await rig.fail("gone", ["hit homeless"]);
    await rig.workspace.queues.delete("gone", ACTOR);
    await rig.advance(2_000);
    expect(await search(rig, { q: "hit" })).toMatchObject({ matched: 3, stale: 1, queueGone: 1 });
    const request = await found(rig, { q: "hit" });

    const skippedAs = { stale: 1, "queue-gone": 1 };
    expect(await rig.job(await replay(rig, request))).toMatchObject({ state: "done", moved: 1, skippedAs });
    expect(await rig.drain("q")).toEqual(["hit fresh"]);
    const rest = await replay(rig, { ...request, deliverStale: true, toQueue: "q" });
    expect(await rig.job(rest)).toMatchObject({ state: "done", moved: 2, total: 2 });
    expect(await rig.drain("q")).toEqual(["hit stale", "hit homeless"]);
  },
);

contract(
  "a replay of matches waits out the pause, and retention takes nothing from under it",
  async (rig) => {
    await rig.queue("q", { failureRetention: { days: 1 } });
    await rig.queue("other", { failureRetention: { days: 1 } });
    await rig.fail("q", hits(300));
    await rig.fail("other", ["hit other"]);
    const request = await found(rig, { q: "hit", queue: "q" });
    const { job } = await startAndStep(rig, () => replay(rig, request));
    await rig.configure({ paused: true });
    await expect(replay(rig, request)).rejects.toThrow(/emergency pause/);
    await rig.restart(2 * DAY_MS);
    await rig.advance(60_000);

    expect(await rig.job(job)).toMatchObject({ state: "running", moved: 250, waitingFor: { what: "pause" } });
    expect(await left(rig)).toEqual(hits(300).slice(250));
    await rig.configure({ paused: false });
    await rig.advance(1_000);
    expect(await rig.job(job)).toMatchObject({ state: "done", moved: 300 });
  },
);

contract("a replay of matches stops once enough have failed again, in whichever queue", async (rig) => {
  for (const name of ["a", "b"]) await rig.queue(name);
  await rig.fail("a", hits(2));
  await rig.fail("b", hits(100));
  const job = await replay(rig, { ...(await found(rig, { q: "hit" })), stopAfterFailures: 3 });
  expect(await rig.job(job)).toMatchObject({ state: "running", moved: 3 });
  await rig.nack("a", await rig.receive("a", 2), "refused", "permanent");
  expect(await rig.job(job)).toMatchObject({ state: "running", moved: 3, failedAgain: 2 });
  await rig.nack("b", await rig.receive("b", 1), "refused", "permanent");

  expect(await rig.job(job)).toMatchObject({
    state: "stopped",
    moved: 3,
    reason: "3 messages failed again.",
  });
  expect(await rig.stats("b")).toMatchObject({ waiting: 0, failed: 100 });
});

contract("perSecond paces a replay of matches, which is done once they are delivered", async (rig) => {
  await rig.queue("q");
  await rig.fail("q", ["hit 1", "miss", "hit 2", "hit 3"]);
  const job = await replay(rig, { ...(await found(rig, { q: "hit" })), perSecond: 1, stopAfterFailures: 10 });
  for (const moved of [1, 2, 3]) {
    expect(await rig.job(job)).toMatchObject({ state: "running", moved });
    await rig.advance(1_000);
  }
  expect(await rig.drain("q")).toEqual(hits(3));
  expect(await rig.job(job)).toMatchObject({ state: "done", delivered: 3 });
});

contract(
  "matches enter an in-order queue one at a time, and the first to fail again stops them",
  async (rig) => {
    for (const name of ["a", "b"]) await rig.queue(name, { inOrder: true });
    for (const name of ["a", "b"]) {
      for (const hit of hits(2)) await rig.fail(name, [hit]);
      await rig.send(name, ["live"]);
    }
    const job = await replay(rig, { ...(await found(rig, { q: "hit" })), stopAfterFailures: 10 });
    expect(await rig.job(job)).toMatchObject({ moved: 1 });
    expect(await rig.drain("a")).toEqual([...hits(2), "live"]);
    await rig.advance();
    await rig.nack("b", await rig.receive("b"), "refused", "permanent");

    expect(await rig.job(job)).toMatchObject({
      state: "stopped",
      moved: 3,
      reason: expect.stringContaining("in order"),
    });
    expect(await rig.drain("b")).toEqual(["live"]);
  },
);

contract(
  "a replay of matches goes on to the next queue when the one that it fills is deleted",
  async (rig) => {
    await rig.queue("a", { inOrder: true });
    await rig.queue("b");
    for (const hit of hits(2)) await rig.fail("a", [hit]);
    await rig.fail("b", hits(1));
    const job = await replay(rig, { ...(await found(rig, { q: "hit" })), stopAfterFailures: 10 });
    expect(await rig.job(job)).toMatchObject({ moved: 1 });
    await rig.workspace.queues.delete("a", ACTOR);
    await rig.advance(1_000);

    expect(await rig.drain("b")).toEqual(hits(1));
    expect(await rig.job(job)).toMatchObject({ state: "done", moved: 2, skippedAs: { "queue-gone": 1 } });
  },
);

contract("live messages do not wait for the matches that were replayed to another queue", async (rig) => {
  await rig.queue("unread");
  await rig.queue("q", { access: "shared", partitions: 1 });
  for (const name of ["unread", "q"]) await rig.fail(name, hits(1));
  await rig.send("q", ["live"]);
  const job = await replay(rig, { ...(await found(rig, { q: "hit" })), stopAfterFailures: 10 });

  expect(await rig.job(job)).toMatchObject({ state: "running", moved: 2 });
  expect(await rig.drain("q")).toEqual(["hit 1", "live"]);
});
