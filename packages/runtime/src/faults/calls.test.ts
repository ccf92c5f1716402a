import { createHash } from "node:crypto";
import { Refusal } from "@respool/contracts";
import { IN_DOUBT, NOTHING_CHANGED } from "@respool/store";
import { contract, refusedAs } from "@respool/testing/contract";
import { aMessage, numbered, type Rig } from "@respool/testing/rig";
import { OUTPUT } from "@respool/testing/scripted-destination";
import { TestClient } from "@respool/testing/test-client";
import { expect } from "vitest";

const ROUNDS = Number(process.env.FAULT_ROUNDS ?? 1);

type Fault = "fails" | "loses its reply";

/** Asks `next` what befalls each commit, until the function returned is called. */
function breakCommits({ database: { engine } }: Rig, next: () => Fault | undefined): () => void {
  const transaction = engine.transaction.bind(engine);
  engine.transaction = async (work) => {
    const fault = next();
    const result = await transaction(async (sql) => {
      const result = await work(sql);
      if (fault === "fails") throw new Refusal("unavailable", NOTHING_CHANGED);
      return result;
    });
    if (fault) throw new Refusal("unavailable", IN_DOUBT);
    return result;
  };
  return () => Object.assign(engine, { transaction });
}

/** As a client does that is told to try again. */
async function insisting<Result>(call: () => Promise<Result>): Promise<Result> {
  for (let tries = 1; ; tries += 1) {
    try {
      return await call();
    } catch (error) {
      if (tries === 100 || !(error instanceof Refusal) || error.code !== "unavailable") throw error;
    }
  }
}

contract(
  "G4: publishes on a socket whose commit loses its reply are told so, and not stored twice",
  async (rig) => {
    await rig.queue("q");
    const { connection } = await TestClient.connect(rig);
    await rig.advance();
    const mend = breakCommits(rig, () => "loses its reply");
    const answers = await Promise.allSettled(
      numbered(3).map((body) => connection.publish([aMessage({ queue: "q" }, body)], { waitForRoom: true })),
    );

    expect(answers).toMatchObject(Array(3).fill({ reason: refusedAs("unavailable", /may or may not/) }));
    expect(await rig.broker.fault()).toBe(IN_DOUBT);
    mend();
    expect(await rig.broker.fault()).toBeNull();
    expect(await rig.drain("q")).toEqual(numbered(3));
  },
);

for (const seed of numbered(ROUNDS)) {
  contract(
    `G2, G3, G7: commits that fail or lose their replies lose, strand and repeat nothing (seed ${seed})`,
    async (rig) => {
      const subscriptions = ["t"];
      await rig.queue("asked", { subscriptions, ackTimeoutMs: 1_000, retryDelayMs: 0, maxAttempts: 1_000 });
      await rig.queue("socket", { subscriptions, maxAttempts: 1 });
      await rig.queue("pushed", { subscriptions, maxAttempts: 1, output: OUTPUT, inOrder: true });
      await rig.queue("replayed");
      const bodies = numbered(12);
      await rig.fail("replayed", bodies);
      const job = await rig.replay(await rig.cause(), { perSecond: 1, stopAfterFailures: 0 });
      const client = await TestClient.connect(rig);
      const reader = await client.consume("socket", 3);
      const acknowledged: unknown[] = [];
      async function consume(): Promise<void> {
        for (const { held } of client.fromQueues) void reader.settle(held, { kind: "delivered" });
        const received = await insisting(() => rig.receive("asked"));
        await insisting(() => rig.ack("asked", received));
        acknowledged.push(...received.map(({ body }) => body));
      }

      let commits = 0;
      const faults: Fault[] = ["fails", "loses its reply"];
      const mend = breakCommits(
        rig,
        () => faults[createHash("sha256").update(`${seed} ${commits++}`).digest().readUInt8() % 4],
      );
      for (const body of bodies) {
        await insisting(() => rig.publish("t", body, { idempotencyKey: body }));
        await consume();
        await rig.advance(1_000);
      }
      mend();
      for (let turn = 0; turn < 30; turn += 1) {
        const { state } = await rig.job(job);
        if (state === "done" && [acknowledged, client.bodies].every(({ length }) => length >= bodies.length))
          break;
        await rig.advance(1_000);
        await consume();
      }
      await consume();
      await rig.advance(1_000);

      expect(await rig.broker.fault()).toBeNull();
      expect(acknowledged.sort()).toEqual(bodies.toSorted());
      expect(client.bodies.sort()).toEqual(bodies.toSorted());
      expect(rig.destination.bodies).toEqual(bodies);
      expect(await rig.drain("replayed")).toEqual(bodies);
      for (const name of ["asked", "socket", "pushed", "replayed"])
        expect(await rig.stats(name)).toMatchObject({
          delivered: bodies.length,
          waiting: 0,
          inFlight: 0,
          failed: 0,
        });
      const logged = rig.faults.splice(0);
      expect(logged.length).toBeGreaterThan(0);
      for (const line of logged) expect(line).toMatchObject({ err: refusedAs("unavailable") });
    },
  );
}
