import { MB, webhookInput } from "@respool/contracts";
import { contract } from "@respool/testing/contract";
import { ACTOR, numbered, type Rig } from "@respool/testing/rig";
import { expect } from "vitest";
import { DAY_MS } from "../time.ts";

const MINUTE_MS = 60_000;

async function held(rig: Rig, queue: string) {
  const { failed, failedInOverflow } = await rig.stats(queue);
  return [failed, failedInOverflow];
}

function hook(rig: Rig) {
  return rig.workspace.alerts.put("ops", webhookInput.parse({ url: "http://hooks.test/key" }), ACTOR);
}

/** The titles of the warnings that are sent in that time. */
async function warnings(rig: Rig, ms: number) {
  await rig.advance(ms);
  return rig.webhooks.received
    .splice(0)
    .filter(({ type }) => type === "failures.deleting")
    .map(({ title }) => title);
}

for (const days of [2, 365]) {
  contract(`G2: a failure in Overflow is kept for its queue's ${days} days, and no longer`, async (rig) => {
    await rig.queue("q", { failureRetention: { days, maxMessages: 5 }, groupFailures: days === 2 });
    await rig.queue("full", { maxMessages: 0, whenFull: "overflow" });
    await rig.fail("q", numbered(5));
    await rig.advance(DAY_MS);
    await rig.workspace.queues.patch("q", { failureRetention: { maxMessages: 2 } }, ACTOR);
    await rig.advance(MINUTE_MS);
    await rig.send("full", ["no failure"]);
    await rig.advance((days - 1) * DAY_MS - 2 * MINUTE_MS);
    expect(await held(rig, "q")).toEqual([2, 3]);
    expect((await rig.stats("full")).overflow).toBe(days === 2 ? 1 : 0);

    await rig.advance(MINUTE_MS);
    expect(await held(rig, "q")).toEqual([0, 0]);
    expect((await rig.audit())[0]).toBe("failures.delete-old 5");
  });
}

for (const [state, overflow] of Object.entries({ off: { enabled: false }, full: { maxSpoolMb: 1 / MB } })) {
  contract(`G2: failures past the count stay while Overflow is ${state}`, async (rig) => {
    await rig.configure({ overflow });
    await rig.queue("q", { failureRetention: { maxMessages: 1 } });
    await rig.fail("q", numbered(3, 10));
    await rig.advance(29 * DAY_MS);

    expect(await rig.stats("q")).toMatchObject({ failed: 3, dropped: 0 });
  });
}

contract("a deletion is announced 7 days and 1 day before, and comes on time", async (rig) => {
  await hook(rig);
  await rig.queue("q", { failureRetention: { maxMessages: 2 } });
  await rig.fail("q", numbered(5));
  const firstAt = new Date(rig.clock.now() + 30 * DAY_MS).toISOString();
  await rig.advance(3 * DAY_MS);
  await rig.fail("q", ["later"]);
  const shown = async () => (await rig.workspace.queues.attention()).deletingFailures;

  expect(await warnings(rig, 20 * DAY_MS - MINUTE_MS)).toEqual([]);
  expect([(await shown()).total, (await rig.cause()).deletion]).toEqual([0, null]);
  expect(await warnings(rig, MINUTE_MS)).toEqual(["Failed messages in q will be deleted within 7 days"]);
  const deletion = { firstAt, withinWeek: 5, withinDay: 0, days: 30 };
  expect((await rig.cause()).deletion).toEqual(deletion);
  expect(await shown()).toEqual({
    total: 1,
    items: [{ queue: "q", queueGone: false, ...deletion }],
  });
  await rig.restart();
  expect(await warnings(rig, 6 * DAY_MS - MINUTE_MS)).toEqual([]);
  expect(await warnings(rig, MINUTE_MS)).toEqual(["Failed messages in q will be deleted within 1 day"]);
  expect((await rig.cause()).deletion).toEqual({ firstAt, withinWeek: 6, withinDay: 5, days: 30 });
  await rig.advance(DAY_MS);
  expect(await held(rig, "q")).toEqual([1, 0]);
  expect(await warnings(rig, 2 * DAY_MS)).toContain("Failed messages in q will be deleted within 1 day");
});

contract("keeping failures longer ends the warning, until they are due again", async (rig) => {
  await hook(rig);
  await rig.queue("q", { failureRetention: { maxMessages: 1 } });
  await rig.fail("q", numbered(2));
  expect(await warnings(rig, 29.5 * DAY_MS)).toHaveLength(1);
  await rig.workspace.queues.patch("q", { failureRetention: { days: 60 } }, ACTOR);

  expect(await warnings(rig, 23 * DAY_MS)).toEqual([]);
  expect(await rig.cause()).toMatchObject({ count: 1, overflow: 1, deletion: null });
  expect(await warnings(rig, DAY_MS)).toEqual(["Failed messages in q will be deleted within 7 days"]);
});

contract("many queues share a warning, a deleted one too, and few alerts follow each other", async (rig) => {
  await hook(rig);
  for (const queue of numbered(20)) {
    await rig.queue(queue, { groupFailures: false });
    await rig.fail(queue, ["x"]);
    if (Number(queue) >= 12) await rig.advance(MINUTE_MS);
  }
  await rig.workspace.queues.delete("1", ACTOR);

  const sent = await warnings(rig, 23 * DAY_MS - 9 * MINUTE_MS);
  for (const _ of numbered(10)) sent.push(...(await warnings(rig, MINUTE_MS)));
  sent.push(...(await warnings(rig, 60 * MINUTE_MS)));
  const named = sent.map((title) => /in (.*) will/.exec(title)?.[1]);
  expect(named).toEqual(["12 queues", "13", "14", "15", "16", "4 queues"]);
  const { total, items } = (await rig.workspace.queues.attention()).deletingFailures;
  expect([total, items.length, items[0]?.queueGone]).toEqual([20, 10, true]);
});
