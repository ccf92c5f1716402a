import { expect, onTestFinished } from "vitest";
import { inconsistencies } from "./inconsistencies.ts";
import { Rig } from "./rig.ts";
import { postgres } from "./test-engines.ts";

export interface Cluster {
  a: Rig;
  b: Rig;
  /** Lets time pass on both, until neither has anything left to do or to tell. */
  advance(ms?: number): Promise<void>;
  /** Has `a` give up `b`, whose clock stands still meanwhile, as if it were frozen. */
  giveUpB(): Promise<void>;
  query<Row extends object>(text: string): Promise<Row[]>;
}

/** Two brokers on one PostgreSQL schema, with one destination. */
export async function twoNodes(): Promise<Cluster> {
  const storage = await postgres();
  const a = new Rig(storage);
  const b = new Rig(storage, a.destination);
  // Together, as nodes do that are deployed together.
  await Promise.all([a.start(), b.start()]);
  onTestFinished(async () => {
    const found = await inconsistencies(a.database);
    await Promise.all([a.stop(), b.stop()]);
    await storage.remove();
    expect([...found, ...a.faults, ...b.faults]).toEqual([]);
  });

  async function advance(ms = 0): Promise<void> {
    await Promise.all([a.advance(ms), b.advance(ms)]);
    const sent = (): number =>
      a.destination.received.length + a.logWriters.generalLog.count + b.logWriters.generalLog.count;
    for (let before = -1; before !== sent(); ) {
      before = sent();
      for (const rig of [a, b, a]) await rig.broker.nodes.caughtUp().then(() => rig.broker.idle());
      await b.broker.idle();
    }
  }

  await advance();
  return {
    a,
    b,
    advance,
    query: storage.query,
    async giveUpB() {
      await storage.query(
        `update "nodes" set "seenAt" = "seenAt" - 60000 where "id" = '${b.broker.nodes.id}'`,
      );
      await a.advance(5_000, { stepMs: 1_000 });
    },
  };
}
