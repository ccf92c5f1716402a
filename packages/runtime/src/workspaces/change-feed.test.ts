import { webhookInput } from "@respool/contracts";
import { contract } from "@respool/testing/contract";
import { ACTOR, type Rig } from "@respool/testing/rig";
import { testOn } from "@respool/testing/stores";
import { expect } from "vitest";
import { systemClock } from "../clock.ts";
import { ChangeFeed } from "./change-feed.ts";

async function changedBy(rig: Rig, act: () => Promise<unknown>) {
  const { revision } = await rig.workspace.awaitChange(undefined, 0);
  await act();
  const { changed } = await rig.workspace.awaitChange(revision, 0);
  return { kinds: changed?.kinds.toSorted(), queues: changed?.queues };
}

function queues(...names: string[]) {
  return { kinds: new Set(["queues" as const]), queues: new Set(names) };
}

contract("a change is reported by its kinds and its queues, and by no others", async (rig) => {
  await rig.queue("a");
  await rig.queue("b");
  expect(await changedBy(rig, () => rig.send("a", ["1"]))).toEqual({ kinds: ["queues"], queues: ["a"] });
  expect(await changedBy(rig, () => rig.fail("b", ["2"], "broken"))).toEqual({
    kinds: ["failures", "queues"],
    queues: ["b"],
  });
  expect(await changedBy(rig, async () => rig.job(await rig.discard(await rig.cause())))).toEqual({
    kinds: ["audit", "failures", "jobs", "queues"],
    queues: ["b"],
  });
  const webhook = webhookInput.parse({ url: "http://hooks.test/key" });
  expect(await changedBy(rig, () => rig.workspace.alerts.put("ops", webhook, ACTOR))).toEqual({
    kinds: ["alerts", "audit"],
    queues: [],
  });
  expect((await changedBy(rig, () => rig.queue("c", { subscriptions: ["t"] }))).kinds).toContain("settings");
  await rig.log();
  expect(await changedBy(rig, () => rig.publish("t", "3"))).toEqual({
    kinds: ["queues", "replay-log"],
    queues: ["c"],
  });
});

contract("after a restart the revision is new, and nothing says what changed", async (rig) => {
  const { revision } = await rig.workspace.awaitChange(undefined, 0);
  await rig.restart();
  await rig.queue("a");
  const answer = await rig.workspace.awaitChange(revision, 60_000);
  expect(answer).toEqual({ revision: expect.not.stringContaining(revision) });
});

testOn("SQLite")("each caller is told what changed since its own revision", async () => {
  const feed = new ChangeFeed(systemClock);
  const first = await feed.wait(1, undefined, 0);
  feed.add(1, queues("a"));
  const second = await feed.wait(1, first.revision, 0);
  feed.add(1, queues("b"));
  feed.add(2, queues("elsewhere"));
  expect((await feed.wait(1, first.revision, 0)).changed?.queues).toEqual(["a", "b"]);
  expect((await feed.wait(1, second.revision, 0)).changed?.queues).toEqual(["b"]);
});

testOn("SQLite").each<[string, (feed: ChangeFeed) => void]>([
  ["changes were missed", (feed) => feed.forget()],
  [
    "over 1,000 queues changed",
    (feed) => feed.add(1, queues(...Array.from({ length: 1_001 }, (_, n) => `${n}`))),
  ],
])("when %s, a wait ends without saying what changed, and the next says it again", async (_, lose) => {
  const feed = new ChangeFeed(systemClock);
  const before = await feed.wait(1, undefined, 0);
  const waiting = feed.wait(1, before.revision, 60_000);
  lose(feed);
  const lost = await waiting;
  expect(lost.revision).not.toBe(before.revision);
  expect(lost.changed).toBeUndefined();

  feed.add(1, queues("a"));
  expect((await feed.wait(1, before.revision, 0)).changed).toBeUndefined();
  expect((await feed.wait(1, lost.revision, 0)).changed).toEqual({ kinds: ["queues"], queues: ["a"] });
});
