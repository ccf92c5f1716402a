import { contract, refusedAs } from "@respool/testing/contract";
import { ALL, numbered } from "@respool/testing/rig";
import { expect } from "vitest";

contract("a handover says who changed it, and is not overwritten unseen", async (rig) => {
  await rig.queue("q");
  await rig.fail("q", ["x"]);
  const { id } = await rig.cause();
  const save = (actor: string, revision: number) =>
    rig.workspace.causes.handOver(id, { owner: actor, note: "ask\0the vendor", revision }, actor);
  await save("ada", 0);
  await expect(save("bo", 0)).rejects.toMatchObject(refusedAs("changed-meanwhile", /^ada changed/));
  await rig.restart();
  expect((await save("bo", 1)).handover).toEqual({
    owner: "bo",
    note: "ask\0the vendor",
    revision: 2,
    changedBy: "bo",
    changedAt: new Date(rig.clock.now()).toISOString(),
  });
  expect((await rig.audit()).slice(0, 2)).toEqual(["cause.hand-over", "cause.hand-over"]);
});

contract("a cause has come back only if it was cleared before a new failure", async (rig) => {
  await rig.queue("q");
  await rig.fail("q", ["x"]);
  await rig.test(await rig.cause());
  await rig.fail("q", []);
  await rig.job(await rig.replay(await rig.cause()));
  const replayed = await rig.receive("q");
  await rig.fail("q", ["during the replay"]);
  await rig.ack("q", replayed);
  expect((await rig.cause()).cameBackAt).toBeNull();

  await rig.job(await rig.discard(await rig.cause()));
  await rig.advance(60_000);
  await rig.fail("q", ["new"]);
  expect((await rig.cause()).cameBackAt).toBe(new Date(rig.clock.now()).toISOString());
});

contract("G9: a breakdown's counts equal the rows behind them", async (rig) => {
  await rig.queue("q");
  await rig.fail("q", numbered(2), 'column "lot" does not exist');
  await rig.advance(120_000);
  await rig.fail("q", numbered(5), 'column "lot_code" does not exist');
  const { id } = await rig.cause();
  const { values, steps, ...rest } = await rig.workspace.causes.breakdown(id);
  expect(rest).toEqual({ covered: 7, isComplete: true, stepMs: 60_000, distinctValues: 2 });
  expect(steps.slice(-4).map(({ count }) => count)).toEqual([0, 2, 0, 5]);
  expect(values).toEqual([
    { value: "lot_code", count: 5 },
    { value: "lot", count: 2 },
  ]);
  for (const { value, count } of values)
    expect((await rig.workspace.failures.list({ ...ALL, cause: id, value })).items).toHaveLength(count);
  await expect(rig.workspace.failures.list({ ...ALL, value: "lot" })).rejects.toMatchObject(
    refusedAs("invalid"),
  );
});

contract("a breakdown stops at 10,000 failures, and says so", async (rig) => {
  await rig.queue("q", { failureRetention: { maxMessages: 20_000 } });
  await rig.fail("q", numbered(10_001), 'column "lot" does not exist');
  expect(await rig.workspace.causes.breakdown((await rig.cause()).id)).toMatchObject({
    covered: 10_000,
    isComplete: false,
    values: [{ value: "lot", count: 10_000 }],
  });
});
