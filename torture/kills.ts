import { PostgresServer } from "@respool/testing/postgres-server";
import { Random } from "./random.ts";
import { PROTOCOLS } from "./senders.ts";
import { MOMENTS, Series, STORES, type StoreName } from "./series.ts";

const KILLS_PER_SERIES = 20;

function counts(all: readonly Series[]): Record<string, string | number> {
  const kills = all.flatMap((series) => series.kills);
  const lines = all.flatMap(({ ledger }) => ledger.lines);
  const sum = (count: (series: Series) => number): number =>
    all.reduce((total, one) => total + count(one), 0);
  const row: Record<string, string | number> = { Kills: kills.length };
  for (const moment of MOMENTS) {
    const own = kills.filter((kill) => kill.moment === moment);
    row[`  ${moment} (cut off)`] = `${own.length} (${own.filter(({ cutOff }) => cutOff).length})`;
  }
  for (const protocol of PROTOCOLS)
    row[`Confirmed over ${protocol}`] = lines.filter(
      (line) => line.protocol === protocol && line.publish === "confirmed",
    ).length;
  return {
    ...row,
    "Publishes refused": lines.filter(({ publish }) => publish === "refused").length,
    "Publishes unknown": lines.filter(({ publish }) => publish === "unknown").length,
    "Acknowledgements confirmed": sum(({ ledger }) => ledger.settled.acknowledged),
    "Acknowledgements unknown": sum(({ ledger }) => ledger.settled.unknown),
    "Failures confirmed": sum(({ ledger }) => ledger.settled.failed),
    Violations: sum(({ ledger }) => ledger.violations.size),
  };
}

async function runOn(
  store: StoreName,
  postgres: PostgresServer,
  seed: string,
  kills: number,
): Promise<Series[]> {
  const all: Series[] = [];
  for (let number = 1; number <= Math.ceil(kills / KILLS_PER_SERIES); number += 1) {
    const database = `${postgres.url()}?schema=${store.toLowerCase()}_${number}`;
    const series = new Series(store, database, new Random(`${seed} ${store} ${number}`));
    const { violations } = series.ledger;
    await series.run(KILLS_PER_SERIES / 10).catch((error) => {
      console.error(error);
      violations.add(`The series broke off: ${error}`);
    });
    series.installation.remove();
    console.log(`${store}, series ${number}: ${series.kills.length} kills, ${violations.size} violations`);
    for (const violation of [...violations].slice(0, 20)) console.log(`  ${violation}`);
    all.push(series);
  }
  return all;
}

/** Resolves with whether no guarantee was violated. */
export async function kills(seed: string, total: number): Promise<boolean> {
  console.log(`Seed ${seed}`);
  const postgres = await PostgresServer.create();
  const byStore = await Promise.all(
    STORES.map((store) => runOn(store, postgres, seed, total / STORES.length)),
  ).finally(() => postgres.remove());
  const columns = byStore.map(counts);
  const line = (label: string, cells: readonly unknown[]): string =>
    label.padEnd(28) + cells.map((cell) => `${cell}`.padStart(12)).join("");
  console.log(line("", STORES));
  for (const label of Object.keys(columns[0] ?? {}))
    console.log(
      line(
        label,
        columns.map((column) => column[label]),
      ),
    );
  return byStore.flat().every(({ ledger }) => ledger.violations.size === 0);
}
