import { MB, webhookInput } from "@respool/contracts";
import { contract, refusedAs } from "@respool/testing/contract";
import { ACTOR, numbered, type Rig } from "@respool/testing/rig";
import { BUSY, DELIVERED, OUTPUT, REFUSED, UNREACHABLE } from "@respool/testing/scripted-destination";
import { expect } from "vitest";

const MINUTE_MS = 60_000;

async function hook(rig: Rig, settings: object = {}) {
  await rig.queue("orders");
  await rig.workspace.alerts.put(
    "ops",
    webhookInput.parse({ url: "http://hooks.test/key", ...settings }),
    ACTOR,
  );
}

/** The titles of what is sent in that time. */
async function sent(rig: Rig, ms = 5_000) {
  await rig.advance(ms);
  return rig.webhooks.received.splice(0).map(({ title }) => title);
}

contract("a cause alerts once, again at tenfold after a pause, and anew once it was cleared", async (rig) => {
  await rig.core.setup.setConsoleAddress("https://respool.test/base/");
  await hook(rig);
  await rig.fail("orders", ["private", "private"], 'no customer "Ada Byron"');
  await rig.advance(5_000);
  expect(rig.webhooks.received).toMatchObject([
    { type: "cause.new", link: `https://respool.test/base/w/default/failed?cause=${(await rig.cause()).id}` },
  ]);
  expect(JSON.stringify(rig.webhooks.received.splice(0))).not.toMatch(/private|Byron/);

  const fail = (count: number) => rig.fail("orders", numbered(count), 'no customer "x y"');
  await fail(18);
  expect(await sent(rig)).toEqual([]);
  expect(await sent(rig, 10 * MINUTE_MS)).toEqual(["Growing cause in orders: 20 failed messages, up from 2"]);
  await fail(179);
  expect(await sent(rig, 10 * MINUTE_MS)).toEqual([]);

  // No sweep sees it empty.
  await rig.job(await rig.discard(await rig.cause(), 199));
  await fail(1);
  expect(await sent(rig)).toEqual(["New cause in orders: 1 failed message"]);
});

contract("an error's wording goes only to a webhook that asks for it, in any alert", async (rig) => {
  const error = "CardError: declined for Ada Byron";
  const raiseAll = async (queue: string) => {
    await rig.queue(queue, { output: { ...OUTPUT, name: queue } });
    await rig.send(queue, ["1"]);
    await rig.fail("orders", ["1"], `${error} in ${queue}`);
    await rig.advance(5_000);
    for (const word of "oak elm ash fir yew pine".split(" "))
      await rig.fail("orders", ["1"], `${error} at ${queue} ${word}`);
    await rig.advance(6 * MINUTE_MS, { stepMs: MINUTE_MS });
    const alerts = rig.webhooks.received.splice(0);
    expect(alerts.map(({ type }) => type).sort()).toEqual(["cause.new", "causes.many", "output.down"]);
    return alerts;
  };
  rig.destination.answer = () => ({ ...UNREACHABLE, error });
  await hook(rig);
  const plain = await raiseAll("a");
  expect(JSON.stringify(plain)).not.toMatch(/declined|Byron/);
  for (const { text } of plain) expect(text).toContain("CardError");
  expect(plain[0]?.data).toMatchObject({ queue: "orders", code: "CardError", count: 1 });

  await hook(rig, { wording: true });
  await hook(rig);
  for (const { text, data } of await raiseAll("b"))
    for (const part of [text, JSON.stringify(data)]) expect(part).toContain(error);
});

contract("a webhook hears neither of older causes, nor of other kinds or workspaces", async (rig) => {
  await rig.queue("orders");
  await rig.fail("orders", ["1"], "old");
  await hook(rig, { kinds: ["growing-cause"] });
  const other = await rig.otherWorkspace("other");
  await other.alerts.put("ops", webhookInput.parse({ url: "http://hooks.test/" }), ACTOR);
  await rig.fail("orders", ["1"], "fresh");
  await rig.fail("orders", numbered(9), "old");
  expect(await sent(rig, 10 * MINUTE_MS)).toEqual(["Growing cause in orders: 10 failed messages, up from 1"]);
});

contract("a flood of causes is summed up, and no more than once in five minutes", async (rig) => {
  await hook(rig);
  for (const word of "apple pear plum fig lime date".split(" "))
    await rig.fail("orders", ["1"], `bad ${word}`);
  expect(await sent(rig)).toEqual(["6 causes are new or growing: 6 failed messages"]);
  for (const word of "oak elm ash fir yew pine teak".split(" "))
    await rig.fail("orders", ["1"], `bad ${word}`);
  expect(await sent(rig)).toEqual([]);
  expect(await sent(rig, 5 * MINUTE_MS)).toEqual(["7 causes are new or growing: 7 failed messages"]);
});

contract("an output alerts once for all its queues, and says when it is back", async (rig) => {
  await hook(rig);
  rig.destination.answer = () => UNREACHABLE;
  for (const name of ["a", "b"]) {
    await rig.queue(name, { output: OUTPUT });
    await rig.send(name, ["1"]);
  }
  expect(await sent(rig)).toEqual([]);
  expect(await sent(rig, 30_000)).toEqual(["The output destination is down: 2 waiting in 2 queues"]);
  expect(await sent(rig, MINUTE_MS)).toEqual([]);
  rig.destination.answer = () => DELIVERED;
  expect([...(await sent(rig, MINUTE_MS)), ...(await sent(rig))]).toEqual([
    "The output destination is no longer down",
  ]);
});

contract("a level that wavers around a step alerts once", async (rig) => {
  await hook(rig);
  await rig.send("orders", ["x".repeat(100_000)]);
  const at = async (percent: number) => {
    await rig.configure({ maxSpoolMb: 100_000 / MB / ((percent + 0.5) / 100) });
    return sent(rig);
  };
  expect(await at(79)).toEqual([]);
  expect(await at(80)).toEqual(["The spool is 80% full"]);
  expect([...(await at(70)), ...(await at(85))]).toEqual([]);
  expect(await at(96)).toEqual(["The spool is 96% full"]);
  expect([...(await at(85)), ...(await at(96))]).toEqual([]);
  expect(await at(69)).toEqual(["The spool has room again"]);
});

contract("a queue and Overflow alert as they fill", async (rig) => {
  await hook(rig);
  await rig.configure({ overflow: { maxSpoolMb: 1 } });
  await rig.queue("small", { maxMessages: 1, whenFull: "overflow" });
  await rig.send("small", ["1", "x".repeat(MB * 0.875)]);
  expect(await sent(rig)).toEqual(["Overflow is 87% full", "The queue small is 100% full"]);
});

contract("a failed send is retried under the same id, in order and across a restart", async (rig) => {
  await hook(rig, { wording: true });
  rig.webhooks.answer = BUSY;
  await rig.fail("orders", ["1"], "first");
  await rig.fail("orders", ["1"], "second");
  await rig.advance(20_000, { stepMs: 5_000 });
  expect(rig.webhooks.received.map(({ text }) => text)).toEqual(["first", "first", "first"]);
  expect(await rig.workspace.alerts.get("ops")).toMatchObject({
    waiting: 2,
    last: { error: "HTTP 503: busy" },
  });
  rig.webhooks.answer = DELIVERED;
  await rig.restart(MINUTE_MS);
  await rig.advance();
  expect(rig.webhooks.received.slice(3).map(({ text }) => text)).toEqual(["first", "second"]);
  expect(new Set(rig.webhooks.received.map(({ id }) => id)).size).toBe(2);
  expect(await rig.workspace.alerts.get("ops")).toMatchObject({
    waiting: 0,
    givenUp: 0,
    last: { error: null },
  });
});

contract("an alert is given up after 15 attempts, or at once if it is refused", async (rig) => {
  await hook(rig);
  rig.webhooks.answer = UNREACHABLE;
  await rig.fail("orders", ["1"], "first");
  await rig.advance(17 * 15 * MINUTE_MS, { stepMs: 15 * MINUTE_MS });
  expect(await sent(rig)).toHaveLength(15);
  rig.webhooks.answer = REFUSED;
  await rig.fail("orders", ["1"], "second");
  expect(await sent(rig)).toHaveLength(1);
  expect(await rig.workspace.alerts.get("ops")).toMatchObject({ waiting: 0, givenUp: 2 });
});

contract(
  "of two nodes one raises and claims an alert, and the other takes over when its lease ends",
  async (rig) => {
    await hook(rig);
    await rig.advance();
    await rig.fail("orders", ["1"]);
    const alerts = rig.core.alertSending;
    const now = rig.clock.now();
    expect((await Promise.all([alerts.raise(now), alerts.raise(now)])).sort()).toEqual([0, 1]);
    const claims = (await Promise.all([alerts.claim(now), alerts.claim(now)])).flat();
    expect(claims).toHaveLength(1);
    expect(await sent(rig, 55_000)).toEqual([]);
    expect(await sent(rig)).toHaveLength(1);
    for (const late of claims) await alerts.settle(now, late, REFUSED);
    expect(await rig.workspace.alerts.get("ops")).toMatchObject({
      waiting: 0,
      givenUp: 0,
      last: { error: null },
    });
  },
);

contract("a snooze holds alerts back until it ends, and each step is audited", async (rig) => {
  await hook(rig);
  const { alerts } = rig.workspace;
  await rig.fail("orders", ["1"], "loud");
  await alerts.snoozeCause((await rig.cause()).id, {}, ACTOR);
  expect(await sent(rig, 59 * MINUTE_MS)).toEqual([]);
  expect((await alerts.settings()).snoozedCauses).toMatchObject([{ queue: "orders", template: "loud" }]);
  expect(await sent(rig, MINUTE_MS)).toHaveLength(1);
  expect((await alerts.settings()).snoozedCauses).toEqual([]);

  await expect(alerts.snooze("ops", { until: "2001-01-01T00:00:00Z" }, ACTOR)).rejects.toMatchObject(
    refusedAs("invalid", /until must be within/),
  );
  await alerts.snooze("ops", {}, ACTOR);
  await rig.fail("orders", ["1"], "other");
  await alerts.test("ops", ACTOR);
  expect(await sent(rig)).toEqual(["Test alert"]);
  await alerts.snooze("ops", null, ACTOR);
  expect(await sent(rig)).toHaveLength(1);
  await alerts.delete("ops", ACTOR);
  expect((await rig.audit()).slice(0, 6)).toEqual([
    "webhook.delete",
    "webhook.wake",
    "webhook.test",
    "webhook.snooze",
    "cause.snooze",
    "webhook.create",
  ]);
});

contract("a URL that the sender objects to is not saved", async (rig) => {
  rig.webhooks.validateUrl = () => "it is out of bounds";
  await expect(hook(rig)).rejects.toMatchObject(
    refusedAs("invalid", /url cannot be used: it is out of bounds/),
  );
  expect((await rig.workspace.alerts.settings()).webhooks).toEqual([]);
});
