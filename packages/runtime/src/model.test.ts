import { BrokerModel } from "@respool/testing/broker-model";
import { withRig } from "@respool/testing/contract";
import type { Rig } from "@respool/testing/rig";
import { TEST_ENGINES } from "@respool/testing/test-engines";
import fc from "fast-check";
import { expect, test } from "vitest";

// Fixed, so that the suite always gives the same answer. `npm run torture` takes a fresh seed each time.
const SEED = Number(process.env.MODEL_SEED ?? 1);
const RUNS = Number(process.env.MODEL_RUNS ?? 15);

const step = fc.record({
  kind: fc.constantFrom(
    ...[
      "publish",
      "publish",
      "publish",
      "flood",
      "expire",
      "receive",
      "receive",
      "receive",
      "settle",
      "settle",
      "consume",
    ],
    ...[
      "replay",
      "replay",
      "replay",
      "cancel",
      "trim",
      "replay failure",
      "switch logging",
      "wait",
      "jump back",
      "restart",
    ],
  ),
  queue: fc.constantFrom(0, 0, 1),
  topic: fc.constantFrom("a", "a", "b"),
  count: fc.integer({ min: 1, max: 8 }),
  how: fc.constantFrom("ack", "transient", "permanent"),
  from: fc.constantFrom("beginning", "time", "after-id"),
  share: fc.constantFrom(0, 0.3, 0.9, 1),
});

async function take(model: BrokerModel, rig: Rig, { kind, topic, count, how, from, share, ...which }) {
  const queue = model.queues[which.queue];
  const steps = {
    publish: () => model.publish(topic, count, false),
    // More than a replay's window, and than one step of any job.
    flood: () => model.publish(topic, 600, false).then(() => model.publish("a", 600, false)),
    expire: () => model.publish(topic, count, true),
    receive: () => model.receive(queue, count),
    settle: () => model.settle(queue, queue.having("in-flight").slice(-count), how),
    consume: async () => model.settle(queue, await model.receive(queue, 400), "ack"),
    replay: () => model.replay(queue, from, share),
    cancel: () => model.cancel(queue),
    trim: () => model.trim(share),
    "replay failure": () => model.replayFailure(queue),
    "switch logging": () => model.switchLogging(),
    wait: () => model.advance(count * 10_000),
    "jump back": () => model.jumpBack(count * 60_000),
    restart: () => rig.restart(),
  };
  await steps[kind]();
  await model.check();
}

test.each(Object.keys(TEST_ENGINES))(
  "%s: G2, G3 and G9 hold through random publishes, settlements, replays, trims, cancels, clock jumps and restarts",
  async (engine) => {
    const met = new Set<string>();
    const property = fc.asyncProperty(fc.array(step, { minLength: 40, maxLength: 40 }), async (steps) =>
      withRig(await TEST_ENGINES[engine](), async (rig) => {
        const model = new BrokerModel(rig, met);
        await model.setUp();
        for (const one of steps) await take(model, rig, one);
      }),
    );
    await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });

    expect([...met].sort()).toEqual([
      "active",
      "cancelled",
      "complete",
      "failed",
      "none",
      "overtaken",
      "pending-complete",
    ]);
  },
  RUNS * 40_000,
);
