import { DAY_MS } from "@respool/core";
import { contract } from "@respool/testing/contract";
import { numbered, type Rig } from "@respool/testing/rig";
import { BUSY, DELIVERED, OUTPUT, UNREACHABLE } from "@respool/testing/scripted-destination";
import { expect } from "vitest";

const HOUR_MS = 3_600_000;

/** And lets the sweeps see it. */
async function jump(rig: Rig, ms: number): Promise<void> {
  await rig.advance();
  rig.clock.jump(ms);
  await rig.advance(250);
}

contract(
  "when the clock is set back, retries and unsettled messages wait no longer than they would have",
  async (rig) => {
    await rig.queue("retried", { retryDelayMs: 4_000, maxRetryDelayMs: 4_000 });
    await rig.queue("unsettled", { ackTimeoutMs: 4_000, retryDelayMs: 0 });
    await rig.send("retried", numbered(1_001));
    for (const max of [1_000, 1])
      await rig.nack("retried", await rig.receive("retried", max), "busy", "transient");
    await rig.send("unsettled", ["held"]);
    await rig.receive("unsettled");
    await jump(rig, -HOUR_MS);

    await rig.advance(3_999);
    expect([await rig.receive("retried"), await rig.receive("unsettled")]).toEqual([[], []]);
    await rig.advance(250);
    expect([(await rig.drain("retried")).length, await rig.drain("unsettled")]).toEqual([1_001, ["held"]]);
  },
);

contract(
  "a Retry-After keeps its length across restarts, although the clock is set back in one",
  async (rig) => {
    await rig.queue("q", { output: OUTPUT });
    rig.destination.answer = () => ({ ...BUSY, retryAfterMs: 600_000 });
    await rig.send("q", ["1"]);
    await rig.advance();
    await rig.stop();
    rig.clock.jump(-HOUR_MS);
    await rig.start();
    await rig.advance(300_000);
    await rig.restart();

    await rig.advance(299_999);
    expect(rig.destination.bodies).toEqual(["1"]);
    await rig.advance(1);
    expect(rig.destination.bodies).toEqual(["1", "1"]);
  },
);

contract("an output that is down is still probed when the clock is set back", async (rig) => {
  await rig.queue("q", { output: OUTPUT });
  rig.destination.answer = () => UNREACHABLE;
  await rig.send("q", ["1"]);
  await jump(rig, -HOUR_MS);
  rig.destination.answer = () => DELIVERED;

  await rig.advance(1_000);
  expect(await rig.stats("q")).toMatchObject({ delivered: 1, waiting: 0 });
});

contract(
  "G2, G9: a clock that jumps a week ahead and back loses no message, and counts each once",
  async (rig) => {
    await rig.log();
    await rig.queue("asked", { retryDelayMs: 0 });
    await rig.queue("mended", { output: OUTPUT });
    await rig.queue("down", { output: OUTPUT });
    rig.destination.answer = () => UNREACHABLE;
    for (const name of ["asked", "mended", "down"]) await rig.send(name, [name]);
    const early = await rig.receive("asked");
    await rig.advance();
    rig.destination.answer = (body) => (body === "mended" ? DELIVERED : UNREACHABLE);

    await jump(rig, 7 * DAY_MS);
    await rig.send("asked", ["ahead"]);
    await rig.advance(5_000);
    await jump(rig, -7 * DAY_MS);
    await rig.send("asked", ["back"]);

    expect(await rig.ack("asked", early)).toHaveLength(1);
    expect(await rig.drain("asked")).toEqual(["asked", "ahead", "back"]);
    expect(await rig.stats("mended")).toMatchObject({ delivered: 1, failed: 0 });
    expect(await rig.failures()).toMatchObject([{ queue: "down", reason: "gave-up-waiting" }]);
    expect(await rig.logged()).toEqual(["asked", "mended", "down", "ahead", "back"]);
    await rig.advance(5_000);
    await jump(rig, 8 * DAY_MS);
    const { totals } = await rig.workspace.stats.read({ range: "30d" });
    expect(totals).toMatchObject({ published: 5, delivered: 4, failed: 1 });
  },
);
