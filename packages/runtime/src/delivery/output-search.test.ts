import { crc32 } from "node:zlib";
import type { OutputAnswer } from "@respool/core";
import { contract } from "@respool/testing/contract";
import { ACTOR, type Rig } from "@respool/testing/rig";
import { BUSY, DELIVERED, LOCKED_OUT, OUTPUT, UNREACHABLE } from "@respool/testing/scripted-destination";
import { expect } from "vitest";

const bad = (count: number): string[] => Array(count).fill("bad");
const good = (count: number): string[] => Array(count).fill("good");
const pass = (rig: Rig, ms: number) => rig.advance(ms, { stepMs: 500 });

async function arrange(rig: Rig, bodies: string[], refusal: OutputAnswer = BUSY, output: object = {}) {
  rig.destination.answer = (body) => (body === "bad" ? refusal : DELIVERED);
  await rig.queue("q", { output: { ...OUTPUT, ...output } });
  await rig.send("q", bodies);
}

for (const runs of [
  [100, 100],
  [10, 100],
  [300, 1],
  [100, 50, 100, 50],
]) {
  contract(`G11: runs of ${runs.join(", ")} bad and good messages: only the bad ones fail`, async (rig) => {
    const bodies = runs.flatMap((count, index) => (index % 2 === 0 ? bad(count) : good(count)));
    const failed = bodies.filter((body) => body === "bad").length;
    await arrange(rig, bodies);
    await pass(rig, 30_000);

    expect(await rig.stats("q")).toMatchObject({ delivered: bodies.length - failed, failed });
    expect(await rig.causes()).toMatchObject([{ reason: "retries-exhausted", count: failed }]);
  });
}

for (const [name, refusal, output] of [
  ["one at a time", BUSY, { concurrency: 1 }],
  ["a permission", LOCKED_OUT, {}],
] as const) {
  contract(`G11: bad messages do not hold up good ones: ${name}`, async (rig) => {
    await arrange(rig, [...bad(60), ...good(30)], refusal, output);
    await pass(rig, 30_000);
    expect(await rig.stats("q")).toMatchObject({ delivered: 30, failed: 60 });
  });
}

contract("good messages do not wait for a long run of bad ones to be tried", async (rig) => {
  await arrange(rig, [...bad(500), ...good(50)]);
  await pass(rig, 4_000);
  expect((await rig.stats("q")).delivered).toBe(50);
  expect(rig.destination.bodies.lastIndexOf("good")).toBeLessThan(200);
});

contract("good messages between bad ones are found", async (rig) => {
  await arrange(rig, [...bad(100), ...good(50), ...bad(200)]);
  await pass(rig, 30_000);
  expect((await rig.stats("q")).delivered).toBe(50);
});

contract(
  "G11: good messages that come when bad ones have the output down arrive, and the bad ones fail",
  async (rig) => {
    await arrange(rig, bad(100));
    await rig.advance(300_000, { stepMs: 5_000 });
    expect(await rig.stats("q")).toMatchObject({ waiting: 100, failed: 0 });
    await rig.restart();
    await rig.send("q", good(20));
    await pass(rig, 30_000);
    expect((await rig.stats("q")).delivered).toBe(20);
    await pass(rig, 20_000);
    expect(await rig.stats("q")).toMatchObject({ waiting: 0, failed: 100 });
  },
);

contract(
  "G11: an outage fails nothing, also after bad messages with the same error, and a second time",
  async (rig) => {
    await arrange(rig, [...bad(40), ...good(40)]);
    await pass(rig, 30_000);
    for (const round of [1, 2]) {
      rig.destination.answer = () => BUSY;
      await rig.send("q", good(200));
      await rig.advance(300_000, { stepMs: 5_000 });
      expect(await rig.stats("q")).toMatchObject({ waiting: 200, failed: 40 });

      // It is back for a few messages only.
      let left = 30;
      rig.destination.answer = () => (left-- > 0 ? DELIVERED : BUSY);
      await rig.advance(300_000, { stepMs: 5_000 });
      expect(await rig.stats("q")).toMatchObject({ waiting: 170, failed: 40 });

      rig.destination.answer = () => DELIVERED;
      await rig.advance(30_000, { stepMs: 5_000 });
      expect((await rig.stats("q")).delivered).toBe(40 + round * 200);
    }
  },
);

contract(
  "G11: a message that makes its broker hang up ends an outage of an in-order queue, and fails",
  async (rig) => {
    rig.destination.answer = () => UNREACHABLE;
    await rig.queue("q", { output: OUTPUT, inOrder: true });
    await rig.send("q", ["bad", "good"]);
    await rig.advance();
    const hangUp = { kind: "transient", error: "It hangs up", retryAfterMs: null, provoked: true } as const;
    rig.destination.answer = (body) => (body === "bad" ? hangUp : DELIVERED);
    await pass(rig, 25_000);
    expect(await rig.stats("q")).toMatchObject({ delivered: 1, failed: 1 });
  },
);

for (const [maxAttempts, count, concurrency] of [
  [1, 60, 16],
  [1, 30, 1],
  [2, 15, 16],
  [5, 6, 16],
] as const) {
  contract(`G11: outages spend none of the ${maxAttempts} attempts of ${count} messages`, async (rig) => {
    await rig.queue("q", { output: { ...OUTPUT, concurrency }, maxAttempts });
    for (const round of [1, 2]) {
      rig.destination.answer = () => BUSY;
      await rig.send("q", good(count));
      await rig.advance(30_000, { stepMs: 1_000 });
      const before = rig.destination.received.length;
      rig.destination.answer = () => DELIVERED;
      await rig.advance(15_000, { stepMs: 5_000 });

      expect(await rig.stats("q")).toMatchObject({ delivered: count * round, failed: 0 });
      expect(rig.destination.received.slice(before).filter(({ attempt }) => attempt > 1)).toEqual([]);
    }
  });
}

contract(
  "a bad message with one attempt is sent once, and fails when a later one is delivered",
  async (rig) => {
    rig.destination.answer = (body) => (body === "bad" ? BUSY : DELIVERED);
    await rig.queue("q", { output: { ...OUTPUT, concurrency: 1 }, maxAttempts: 1 });
    await rig.send("q", [...bad(5), ...good(50)]);
    await rig.advance();
    expect(await rig.causes()).toMatchObject([{ reason: "retries-exhausted", count: 5 }]);
    expect((await rig.failures())[0]).toMatchObject({ error: "HTTP 503: busy" });
    expect(rig.destination.received).toHaveLength(55);
  },
);

contract("G11: bad messages at the front of many partitions fail, and hold up no others", async (rig) => {
  rig.destination.answer = (body) => (body === "bad" ? BUSY : DELIVERED);
  await rig.queue("q", { output: OUTPUT, partitions: 64 });
  const keys = [...Array(200).keys()].map(String);
  const isBad = (key: string): boolean => crc32(key) % 64 < 40;
  const badKeys = [...new Map(keys.filter(isBad).map((key) => [crc32(key) % 64, key])).values()];
  const goodKeys = keys.filter((key) => !isBad(key));
  await rig.workspace.queues.patch("q", { outgoing: false }, ACTOR);
  for (const partitionKey of badKeys) await rig.send("q", ["bad"], { properties: { partitionKey } });
  for (const partitionKey of goodKeys) await rig.send("q", ["good"], { properties: { partitionKey } });
  await rig.workspace.queues.patch("q", { outgoing: true }, ACTOR);
  await pass(rig, 30_000);
  expect(await rig.stats("q")).toMatchObject({ delivered: goodKeys.length, failed: badKeys.length });
});

contract("G11: an outage that returns after a few deliveries fails nothing", async (rig) => {
  let left = 0;
  rig.destination.answer = () => {
    rig.clock.advance(1);
    return left-- > 0 ? DELIVERED : BUSY;
  };
  await rig.queue("q", { output: OUTPUT, maxAttempts: 2 });
  await rig.send("q", good(60));
  for (const _ of [1, 2, 3, 4]) {
    await rig.advance(60_000, { stepMs: 3_000 });
    left = 10;
  }
  expect(await rig.stats("q")).toMatchObject({ delivered: 30, failed: 0 });
});

contract(
  "G11: a run of messages that are too large for a broker is no outage of an in-order queue",
  async (rig) => {
    const hangUp = { ...BUSY, provoked: true, oversized: true } as OutputAnswer;
    rig.destination.answer = (body) => (body === "bad" ? hangUp : DELIVERED);
    await rig.queue("q", { output: OUTPUT, inOrder: true, retryDelayMs: 0 });
    await rig.send("q", [...bad(6), "good"]);
    await rig.advance();
    expect(await rig.stats("q")).toMatchObject({ delivered: 1, failed: 6 });
  },
);

contract(
  "a few bad messages at the back do not keep those before them from becoming a cause",
  async (rig) => {
    await arrange(rig, [...Array(40).fill(["bad", "good"]).flat(), ...bad(8)]);
    await pass(rig, 25_000);
    expect(await rig.stats("q")).toMatchObject({ delivered: 40, failed: 40 });
  },
);
