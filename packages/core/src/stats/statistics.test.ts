import { contract } from "@respool/testing/contract";
import { ACTOR, bytesIn, numbered } from "@respool/testing/rig";
import { expect } from "vitest";
import { DAY_MS } from "../time.ts";

const HOUR_MS = 3_600_000;

contract("G9: statistics count each flow, for the workspace and for a queue", async (rig) => {
  await rig.log({ topicFilterEnabled: true, subscriptions: ["t"] });
  await rig.queue("a", { subscriptions: ["t"] });
  await rig.queue("b", { subscriptions: ["t"], maxMessages: 1, whenFull: "overflow" });
  for (const body of numbered(3)) await rig.publish("t", body, { ttlMs: 3_000 });
  await rig.publish("nobody", "x");
  await rig.advance(2_000);
  await rig.drain("a");
  await rig.replayLog("a");
  await rig.fail("a", []);
  await rig.workspace.replayLog.trim({ all: true }, ACTOR);
  await rig.advance(8_000, { stepMs: 1_000 });
  const ofQueue = await rig.workspace.stats.read({ range: "15m", queue: "a" });

  for (const range of ["15m", "1h", "6h", "24h", "7d", "30d"]) {
    expect((await rig.workspace.stats.read({ range })).totals).toEqual({
      published: 4,
      delivered: 3,
      failed: 4,
      expired: 1,
      overflowed: 2,
      unrouted: 1,
      logged: 3,
      filteredOut: 1,
      trimmed: 3,
      replayed: 3,
    });
  }
  expect(ofQueue.totals).toMatchObject({ published: 3, delivered: 3, failed: 3, expired: 0, replayed: 3 });
  expect(ofQueue.points.at(-2)).toMatchObject({ latencyMs: 2_000, failedBytes: 3 * "t1".length });
});

contract(
  "levels keep their peak, survive a restart, and are unknown while the server was off",
  async (rig) => {
    await rig.queue("q");
    await rig.send("q", numbered(4));
    await rig.advance(30_000, { stepMs: 5_000 });
    await rig.drain("q");
    await rig.advance(20_000, { stepMs: 5_000 });
    await rig.restart(180_000);
    await rig.advance();

    for (const queue of [undefined, "q"]) {
      const { points } = await rig.workspace.stats.read({ range: "1h", queue });
      expect(points.slice(-4)).toMatchObject([
        {
          at: "2026-01-01T00:00:00.000Z",
          published: 4,
          delivered: 4,
          depth: 4,
          oldestAgeMs: 30_000,
          queuedBytes: bytesIn("q", ...numbered(4)),
          latencyMs: 30_000,
        },
        { depth: null, published: 0 },
        { depth: null },
        { depth: 0, latencyMs: null },
      ]);
    }
  },
);

contract("more queues than one step samples are all counted, once", async (rig) => {
  await Promise.all(numbered(120).map((name) => rig.queue(name, { subscriptions: ["t"] })));
  await rig.publish("t", "x", { ttlMs: 1 });
  await rig.advance(15_000, { stepMs: 5_000 });

  expect((await rig.workspace.stats.read({ range: "15m" })).totals).toMatchObject({
    published: 1,
    expired: 120,
  });
});

contract("forty days of traffic leave thirty days of figures in few rows", async (rig) => {
  await rig.queue("q", { onExpiry: "drop" });
  for (let hours = 0; hours < 40 * 24; hours += 6) {
    await rig.send("q", ["x"], { ttlMs: 1 });
    await rig.advance(6 * HOUR_MS);
  }
  const rows = await rig.database.read(({ db }) =>
    db.selectFrom("samples").select(["stepMs", "at"]).execute(),
  );
  const oldestOf = (stepMs) =>
    rig.clock.now() - Math.min(...rows.filter((row) => row.stepMs === stepMs).map(({ at }) => at));

  expect((await rig.workspace.stats.read({ range: "30d" })).totals.published).toBe(120);
  expect([10_000, 300_000, HOUR_MS].map(oldestOf)).toEqual([0, DAY_MS, 31 * DAY_MS]);
});
