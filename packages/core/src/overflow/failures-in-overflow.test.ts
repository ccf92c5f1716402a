import { matchesReplayRequest } from "@respool/contracts";
import { contract, refusedAs } from "@respool/testing/contract";
import { ACTOR, ALL, numbered, type Rig } from "@respool/testing/rig";
import { expect } from "vitest";
import { DAY_MS } from "../time.ts";

const WHOLE = { includeOverflow: true };

async function failing(rig: Rig, count: number, settings: object = {}): Promise<void> {
  await rig.queue("q", { failureRetention: { maxMessages: 3 }, ...settings });
  await rig.fail("q", numbered(count), "no such sku");
  await rig.advance(1_000);
}

contract("G9: counts, lists and exports take in Overflow only when asked", async (rig) => {
  await failing(rig, 5);
  await rig.fail("q", ["a", "b", "c"], "locked");
  await rig.advance(1_000);
  const { causes, failures } = rig.workspace;

  expect(await causes.list(ALL)).toMatchObject({ total: 3, causes: 1, items: [{ count: 3 }] });
  const first = await causes.list({ ...WHOLE, limit: 1 });
  expect(first).toMatchObject({ total: 8, causes: 2, items: [{ count: 0, overflow: 5 }] });
  expect((await causes.list({ ...WHOLE, limit: 1, cursor: first.nextCursor ?? "" })).items).toMatchObject([
    { count: 3 },
  ]);
  expect((await rig.workspace.describe()).stats).toMatchObject({ failed: 3, failedInOverflow: 5 });

  const page = await failures.list({ ...WHOLE, limit: 4 });
  const rest = await failures.list({ ...WHOLE, limit: 9, cursor: page.nextCursor ?? "" });
  expect([...page.items, ...rest.items].map(({ preview }) => preview).join("")).toBe("cba54321");
  expect(await rig.failures()).toHaveLength(3);
  const id = first.items[0]?.id ?? "";
  expect(await causes.breakdown(id, WHOLE)).toMatchObject({ covered: 5, isComplete: true });
  const bodies = [];
  for await (const line of await rig.workspace.exports.cause(id, WHOLE, ACTOR)) bodies.push(line.body);
  expect(bodies).toEqual(numbered(5));
});

contract(
  "G7: one job replays all that was seen, oldest first, across a restart and past its days",
  async (rig) => {
    await failing(rig, 1_200);
    const seen = await rig.cause();
    await rig.fail("q", ["w", "x", "y", "z"], "no such sku");
    await rig.advance(1_000);
    await rig.test(seen, WHOLE);
    expect(await rig.drain("q")).toEqual(["1"]);
    await rig.advance(29 * DAY_MS);
    const job = await rig.replay(seen, WHOLE);
    await rig.restart();

    expect(await rig.drain("q")).toEqual(numbered(1_199, 2));
    expect(await rig.job(job)).toMatchObject({ state: "done", total: 1_199, delivered: 1_199 });
    expect(await rig.cause()).toMatchObject({ count: 3, overflow: 1 });
  },
);

contract("G12: a cancelled replay takes back those that came from Overflow, with their days", async (rig) => {
  await failing(rig, 50);
  await rig.advance(29 * DAY_MS);
  const job = await rig.replay(await rig.cause(), WHOLE);
  await rig.advance(2 * DAY_MS);
  expect(await rig.job(job)).toMatchObject({ state: "running", total: 50 });
  await rig.workspace.queues.patch("q", { failureRetention: { days: 32 } }, ACTOR);
  await rig.workspace.jobs.cancel(job.id, ACTOR);
  await rig.advance(1_000);

  expect(await rig.cause()).toMatchObject({ count: 3, overflow: 47, deletion: { withinDay: 50 } });
});

contract("without includeOverflow, a replay and a discard leave Overflow alone", async (rig) => {
  await failing(rig, 200);
  const seen = await rig.cause();
  await rig.replay(seen);
  expect(await rig.drain("q")).toEqual(["198", "199", "200"]);
  expect(await rig.job(await rig.discard(seen))).toMatchObject({ moved: 0 });
  expect(await rig.cause(seen)).toMatchObject({ count: 0, overflow: 197 });
});

contract("G7: a discard with Overflow needs the whole count, and spares what failed since", async (rig) => {
  await failing(rig, 200);
  const { id, through } = await rig.cause();
  const discard = (confirmCount?: number) =>
    rig.workspace.causes.discard(id, { ...WHOLE, through, confirmCount }, ACTOR);
  await expect(discard()).rejects.toMatchObject(refusedAs("invalid", /confirmCount/));
  for (const wrong of [3, 201])
    await expect(discard(wrong)).rejects.toMatchObject(refusedAs("confirm-count", /200/));
  await rig.fail("q", ["w", "x", "y", "z"], "no such sku");
  await rig.advance(1_000);

  expect(await rig.job(await discard(200))).toMatchObject({ state: "done", moved: 200 });
  expect(await rig.cause()).toMatchObject({ count: 3, overflow: 1 });
});

contract("failures without a cause are searched, edited and replayed from Overflow", async (rig) => {
  await failing(rig, 10, { groupFailures: false });
  const { failures, matches } = rig.workspace;
  const [one = "", two = ""] = (await failures.list({ ...ALL, ...WHOLE })).items
    .map(({ id }) => id)
    .reverse();
  const { revision, timeline } = await failures.get(one);
  expect(timeline.at(-1)?.type).toBe("overflowed");
  await failures.edit(one, { body: "mended", revision, deliverStale: false }, ACTOR);
  await failures.discard([two], ACTOR);
  expect(await rig.drain("q")).toEqual(["mended"]);

  const filter = { ...WHOLE, queue: "q" };
  const { matched, total, through } = await matches.search({ ...filter, ...ALL });
  expect([matched, total]).toEqual([8, 8]);
  await expect(
    matches.replay(matchesReplayRequest.parse({ queue: "q", through }), ACTOR),
  ).rejects.toMatchObject(refusedAs("invalid"));
  await matches.replay(matchesReplayRequest.parse({ ...filter, through }), ACTOR);
  expect(await rig.drain("q")).toEqual(numbered(8, 3));
});

contract("a cause forgets its sample error when its last failure is discarded from Overflow", async (rig) => {
  await failing(rig, 5);
  const cause = await rig.cause();
  const { failures, overflow } = rig.workspace;
  const idsOf = ({ items }) => items.map(({ id }) => id);
  await failures.discard(idsOf(await failures.list(ALL)), ACTOR);
  expect(await rig.cause(cause)).toMatchObject({ overflow: 2, sampleError: "no such sku" });

  await overflow.discard(idsOf(await overflow.list(ALL)), ACTOR);
  expect(await rig.cause(cause)).toMatchObject({ overflow: 0, sampleError: null });
});
