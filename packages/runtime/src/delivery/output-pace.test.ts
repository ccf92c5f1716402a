import type { OutputAnswer } from "@respool/core";
import { contract } from "@respool/testing/contract";
import { ACTOR, numbered, type Rig } from "@respool/testing/rig";
import { DELIVERED, OUTPUT } from "@respool/testing/scripted-destination";
import { expect } from "vitest";

const tooMuch = (retryAfterMs: number | null): OutputAnswer => ({
  kind: "throttled",
  error: "HTTP 429 Too Many Requests",
  retryAfterMs,
});

/** Each gives a function that says whether a request at that time is let in. */
const LIMITS = {
  window(perSecond: number) {
    const counts = new Map<number, number>();
    return (now: number) => {
      const second = Math.floor(now / 1_000);
      counts.set(second, (counts.get(second) ?? 0) + 1);
      return (counts.get(second) ?? 0) <= perSecond;
    };
  },
  gap(perSecond: number) {
    let last = -Infinity;
    return (now: number) => {
      if (now - last < 1_000 / perSecond) return false;
      last = now;
      return true;
    };
  },
};

const output = async (rig: Rig) => (await rig.workspace.queues.get("q")).output;

for (const [limit, perSecond, retryAfterMs, inOrder] of [
  ["window", 5, 1_000, false],
  ["window", 5, null, true],
  ["gap", 5, 1_000, true],
  ["gap", 5, null, false],
  ["window", 50, 1_000, false],
] as const) {
  contract(
    `G11: all arrive at half of ${perSecond} a second (${limit}, Retry-After ${retryAfterMs}, in order ${inOrder})`,
    async (rig) => {
      const bodies = numbered(perSecond * 12);
      const letsIn = LIMITS[limit](perSecond);
      const taken: string[] = [];
      rig.destination.answer = (body) => {
        if (!letsIn(rig.clock.now())) return tooMuch(retryAfterMs);
        taken.push(body);
        return DELIVERED;
      };
      await rig.queue("q", { output: OUTPUT, inOrder, maxAttempts: 1 });
      await rig.send("q", bodies);
      await rig.advance(24_000, { stepMs: 50 });

      expect(await rig.stats("q")).toMatchObject({ delivered: bodies.length, failed: 0 });
      expect(rig.destination.received.length).toBeLessThan(bodies.length * 1.5);
      if (inOrder) expect(taken).toEqual(bodies);
    },
  );
}

contract("Retry-After holds the whole output, over a restart too, and the queue says so", async (rig) => {
  rig.destination.answer = () => tooMuch(90_000);
  await rig.queue("q", { output: OUTPUT });
  await rig.send("q", ["first"]);
  await rig.advance();
  rig.destination.answer = () => DELIVERED;
  await rig.send("q", ["second"]);
  await rig.restart();
  await rig.advance(89_999);
  expect(rig.destination.bodies).toEqual(["first"]);
  expect(await output(rig)).toMatchObject({
    down: null,
    slowed: { error: "HTTP 429 Too Many Requests", resumesAt: new Date(rig.clock.now() + 1).toISOString() },
  });

  await rig.advance(1_000, { stepMs: 100 });
  expect(rig.destination.received).toMatchObject([{ attempt: 1 }, { attempt: 1 }, { attempt: 1 }]);
  await rig.advance(60_000);
  expect((await output(rig))?.slowed).toBeNull();
});

for (const giveUpAfterMs of [10_000, 120_000]) {
  contract(
    `G11: a destination that only asks for less is given up on after ${giveUpAfterMs} ms`,
    async (rig) => {
      rig.destination.answer = () => tooMuch(3_000);
      await rig.queue("q", { output: { ...OUTPUT, giveUpAfterMs } });
      await rig.send("q", numbered(30));
      await rig.advance(giveUpAfterMs - 1_000, { stepMs: 1_000 });
      expect((await rig.stats("q")).failed).toBe(0);
      expect((await output(rig))?.down !== null).toBe(giveUpAfterMs > 60_000);

      await rig.advance(2_000, { stepMs: 1_000 });
      expect(await rig.causes()).toMatchObject([{ reason: "gave-up-waiting", count: 30 }]);
    },
  );
}

contract(
  "G11: a message that alone is over a limit lets the others by, and fails after its wait",
  async (rig) => {
    rig.destination.answer = (body) => (body === "1" ? tooMuch(1_000) : DELIVERED);
    await rig.queue("q", { output: { ...OUTPUT, giveUpAfterMs: 60_000 } });
    await rig.send("q", numbered(60));
    await rig.advance(20_000, { stepMs: 100 });
    expect(await rig.stats("q")).toMatchObject({ delivered: 59, failed: 0 });

    await rig.advance(70_000, { stepMs: 1_000 });
    expect(await rig.failures()).toMatchObject([{ preview: "1", reason: "gave-up-waiting" }]);
  },
);

contract("perSecond spaces the sends, saves none up, and can be changed", async (rig) => {
  await rig.queue("q", { output: { ...OUTPUT, perSecond: 4 } });
  await rig.advance(60_000);
  await rig.send("q", numbered(200));
  await rig.advance(1_950, { stepMs: 50 });
  expect(rig.destination.received).toHaveLength(8);

  await rig.workspace.queues.patch("q", { output: { perSecond: 100 } }, ACTOR);
  await rig.advance(1_000, { stepMs: 50 });
  expect(rig.destination.received).toHaveLength(114);
  await rig.workspace.queues.patch("q", { output: { perSecond: null } }, ACTOR);
  await rig.advance();
  expect(rig.destination.received).toHaveLength(200);
});
