import { MB, sourceInput } from "@respool/contracts";
import { contract } from "@respool/testing/contract";
import { CountingQueue } from "@respool/testing/counting-queue";
import { ACTOR, numbered, type Rig } from "@respool/testing/rig";
import { expect } from "vitest";

const put = (rig: Rig, more = {}) =>
  rig.workspace.sources.put(
    "rabbit",
    sourceInput.parse({ type: "rabbitmq", url: "amqp://rabbit.test", queue: "dead", ...more }),
    ACTOR,
  );
const source = (rig: Rig) => rig.workspace.sources.get("rabbit");
const returns = ({ messages }: CountingQueue): number =>
  Math.max(0, ...[...messages].map(({ returns }) => returns));

async function attach(rig: Rig, bodies: string[]): Promise<CountingQueue> {
  const queue = new CountingQueue();
  rig.source.drain = queue.drain;
  queue.add(bodies);
  await put(rig);
  await rig.advance();
  return queue;
}

async function timeOutOften(rig: Rig, queue: CountingQueue): Promise<void> {
  for (const _ of numbered(5)) {
    queue.disconnect();
    await rig.advance(15_000, { stepMs: 5_000 });
  }
}

contract(
  "a spool that fills stops the deliveries within its quota, and no letter is handed back",
  async (rig) => {
    await rig.configure({ maxSpoolMb: 1 });
    const queue = await attach(
      rig,
      numbered(300).map((text) => text.padEnd(10_000)),
    );
    await timeOutOften(rig, queue);
    const { status, taken } = await source(rig);
    expect([status.state, queue.window, returns(queue), taken + queue.messages.size]).toEqual([
      "no-room",
      0,
      0,
      300,
    ]);
    expect(taken * 10_000).toBeGreaterThan(0.9 * MB);
    expect((await rig.workspace.describe()).stats.bytes).toBeLessThanOrEqual(MB);

    await rig.configure({ maxSpoolMb: null });
    await rig.advance(1_000);
    expect(await source(rig)).toMatchObject({ status: { state: "draining" }, taken: 300 });
  },
);

contract("a letter that turns out too large for the room is stored, and is the last", async (rig) => {
  await rig.configure({ maxSpoolMb: 1 });
  const queue = await attach(rig, ["x".repeat(2 * MB), "next"]);
  expect(await source(rig)).toMatchObject({ status: { state: "no-room" }, taken: 1 });
  expect([queue.messages.size, returns(queue)]).toEqual([1, 0]);
  await rig.job(await rig.discard(await rig.cause()));
  await rig.advance(1_000);
  expect(queue.messages.size).toBe(0);
});

contract("with a full disk no letter is asked for", async (rig) => {
  const queue = await attach(rig, []);
  rig.storage.freeBytes = MB;
  await rig.advance(5_000);
  queue.add(["a"]);
  await timeOutOften(rig, queue);
  expect((await source(rig)).status).toMatchObject({
    state: "no-room",
    error: expect.stringContaining("disk"),
  });
  expect([queue.messages.size, returns(queue)]).toEqual([1, 0]);
  rig.storage.freeBytes = Infinity;
  await rig.advance(1_000);
  expect(queue.messages.size).toBe(0);
});

contract(
  "letters that cannot be stored are not asked for again, and are stored once in the end",
  async (rig) => {
    const queue = await attach(rig, []);
    const { take } = rig.core.drains;
    rig.core.drains.take = () => Promise.reject(new Error("The store is away"));
    queue.add(["twin", "twin", "other"]);
    await rig.advance();
    expect((await source(rig)).status).toMatchObject({
      state: "down",
      error: expect.stringContaining("cannot store"),
    });
    await timeOutOften(rig, queue);
    expect(returns(queue)).toBe(1);
    expect(rig.faults.splice(0)).toHaveLength(1);

    rig.core.drains.take = take;
    await rig.advance(1_000);
    expect(await source(rig)).toMatchObject({ status: { state: "draining" }, taken: 3 });
    expect(queue.messages.size).toBe(0);
  },
);

contract("to stop draining, or the server, stores the letters that are on their way", async (rig) => {
  const queue = new CountingQueue();
  rig.source.drain = (...request) => {
    const drain = queue.drain(...request);
    // They arrive just as the drain is told to stop.
    const limit = (window: number) => {
      if (window === 0) queue.add(numbered(250));
      return drain.limit?.(window) ?? Promise.resolve();
    };
    return { ...drain, limit };
  };
  for (const draining of [true, false, true]) {
    await put(rig, { draining });
    await rig.advance();
    await expect.poll(() => queue.messages.size).toBe(draining ? 0 : 50);
    expect(returns(queue)).toBe(0);
  }
  await rig.stop();
  expect([queue.messages.size, returns(queue)]).toEqual([50, 0]);
  await rig.start();
});
