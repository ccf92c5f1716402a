import { setTimeout as sleep } from "node:timers/promises";
import { PostgresServer } from "@respool/testing/postgres-server";
import { Installation } from "../installation.ts";
import { Ledger } from "../ledger.ts";
import { Load } from "../load.ts";
import { Random } from "../random.ts";
import { STORES } from "../series.ts";
import { Cancels } from "./cancels.ts";
import { Poison } from "./poison.ts";
import { RateLimit } from "./rate-limit.ts";
import type { Scenario } from "./scenario.ts";
import { Trims } from "./trims.ts";

export interface Outcome {
  violations: string[];
  counts: Record<string, number>;
}

async function runUntilOver(load: Load, scenarios: readonly Scenario[]): Promise<void> {
  const over = Promise.all(scenarios.map((scenario) => scenario.work(load)));
  load.add(over.then(() => void load.emit("over")));
  await load.until("over", 1, 240_000);
}

/** Runs all scenarios at once on one server, which is killed now and then. Without `database`, on SQLite. */
export async function runScenarios(random: Random, kills: number, database?: string): Promise<Outcome> {
  const installation = new Installation(database);
  const scenarios = [
    new Poison(random.fork("poison")),
    new RateLimit("limited", {}),
    new RateLimit("limited with Retry-After", { "retry-after": "1" }),
    new Cancels(random.fork("cancels")),
    new Trims(random.fork("trims")),
  ];
  const ledger = new Ledger();
  try {
    for (let round = 0; round <= kills; round += 1) {
      const load = new Load(await installation.start(), ledger);
      if (round === 0) for (const scenario of scenarios) await scenario.arrange(load.server.api);
      const isLast = round === kills;
      if (isLast) await runUntilOver(load, scenarios);
      else {
        load.add(...scenarios.map((scenario) => scenario.work(load)));
        await sleep(300 + random.below(2_500));
      }
      await load.kill();
      const remains = await installation.remains();
      for (const { what } of remains.problems) ledger.violations.add(`G9: ${what}`);
      for (const scenario of scenarios) scenario.judge(remains, isLast);
    }
  } finally {
    installation.remove();
    for (const scenario of scenarios) await scenario.close();
  }
  const counts: Outcome["counts"] = { Kills: kills };
  for (const [what, count] of scenarios.flatMap((scenario) => Object.entries(scenario.counts)))
    counts[what] = (counts[what] ?? 0) + count;
  return { violations: [ledger, ...scenarios].flatMap(({ violations }) => [...violations]), counts };
}

const KILLS_PER_SERIES = 4;

/** Resolves with whether no guarantee was violated. */
export async function deliveries(seed: string, series: number): Promise<boolean> {
  console.log(`Seed ${seed}`);
  const postgres = await PostgresServer.create();
  const table: Record<string, Record<string, number>> = {};
  const onEachStore = STORES.map(async (store) => {
    for (let number = 1; number <= series; number += 1) {
      const database = store === "SQLite" ? undefined : `${postgres.url()}?schema=deliveries_${number}`;
      const random = new Random(`${seed} ${store} ${number}`);
      const { violations, counts } = await runScenarios(random, KILLS_PER_SERIES, database);
      console.log(`${store}, series ${number}: ${violations.length} violations`);
      for (const violation of violations.slice(0, 20)) console.log(`  ${violation}`);
      for (const [what, count] of Object.entries({ ...counts, Violations: violations.length }))
        table[what] = { ...table[what], [store]: (table[what]?.[store] ?? 0) + count };
    }
  });
  await Promise.allSettled(onEachStore).finally(() => postgres.remove());
  await Promise.all(onEachStore);
  console.table(table);
  return STORES.every((store) => table.Violations?.[store] === 0);
}
