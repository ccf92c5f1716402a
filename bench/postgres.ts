import type { Queue } from "@respool/contracts";
import { PostgresServer, runSql } from "@respool/testing/postgres-server";
import {
  type Bench,
  elapsedMs,
  expectCount,
  figure,
  LOGS_OFF,
  median,
  type Result,
  withServer,
} from "./harness.ts";
import { pgBossRate } from "./pg-boss.ts";
import { socketRun } from "./protocols.ts";
import { WINDOW } from "./socket-traffic.ts";
import { consumeAll, publishKibibytes } from "./traffic.ts";

const TRAFFIC = { count: 50_000, batch: 250 };
const SINGLES = 25_000;
const RUNS = 3;
const GOAL = 1.5;
const LONE_MESSAGES = 300;

/** With two nodes, one takes the publishes and the other the consumers, so each message crosses. */
async function batchRate(publishing: Bench, consuming: Bench): Promise<number> {
  await publishing.client.call("PUT", "/queues/bench", { subscriptions: ["bench/>"] });
  const ms = await elapsedMs(() =>
    Promise.all([
      publishKibibytes(publishing.client, TRAFFIC),
      consumeAll(consuming.client, "bench", TRAFFIC),
    ]),
  );
  const { stats, totals } = await consuming.client.call<Queue>("GET", "/queues/bench");
  expectCount("Delivered", totals.delivered, TRAFFIC.count);
  expectCount("Left in the queue", stats.waiting + stats.inFlight, 0);
  return (TRAFFIC.count / ms) * 1_000;
}

async function loneConfirmMs({ client }: Bench): Promise<number> {
  await client.call("PUT", "/queues/bench", {});
  const times: number[] = [];
  for (let sent = 0; sent < 2 * LONE_MESSAGES; sent += 1)
    times.push(await elapsedMs(() => client.call("POST", "/queues/bench/messages", Buffer.alloc(1_024))));
  return median(times.slice(LONE_MESSAGES));
}

type Measure = (url: string) => Promise<number>;
type Work = (publishing: Bench, consuming: Bench) => Promise<number>;

function nodesDoing(work: Work): Record<string, Measure> {
  const args = (url: string): string[] => ["--database", url, ...LOGS_OFF];
  return {
    "one node": (url) => withServer((node) => work(node, node), args(url)),
    "two nodes": (url) =>
      withServer((first) => withServer((second) => work(first, second), args(url)), args(url)),
  };
}

const CONTESTS: { title: string; peers: Record<string, Measure>; ours: Record<string, Measure> }[] = [
  {
    title: "In batches of 250",
    peers: {
      "pg-boss on new tables": (url) => pgBossRate(url, { ...TRAFFIC, singly: false, analysed: false }),
      "pg-boss on analysed tables": (url) => pgBossRate(url, { ...TRAFFIC, singly: false, analysed: true }),
    },
    ours: nodesDoing(batchRate),
  },
  {
    title: "One by one, 256 unconfirmed",
    peers: {
      "pg-boss on analysed tables": (url) =>
        pgBossRate(url, { count: SINGLES, batch: WINDOW, singly: true, analysed: true }),
    },
    ours: nodesDoing(
      async (publishing, consuming) => (await socketRun("stomp", SINGLES, publishing, consuming)).perSecond,
    ),
  },
];

/** By turns on one server, each in a new database, with every commit flushed. */
export async function postgres(): Promise<Result[]> {
  const server = await PostgresServer.create();
  async function inNewDatabase(measure: Measure): Promise<number> {
    await runSql(server.url(), "create database bench");
    const measured = await measure(server.url("bench"));
    await runSql(server.url(), "drop database bench with (force)");
    return measured;
  }
  try {
    const results: Result[] = [];
    for (const { title, peers, ours } of CONTESTS) {
      const rates: Record<string, number[]> = {};
      for (let run = 0; run < RUNS; run += 1) {
        for (const [name, measure] of Object.entries({ ...peers, ...ours }))
          rates[name] = [...(rates[name] ?? []), await inNewDatabase(measure)];
      }
      for (const [name, runs] of Object.entries(rates))
        results.push({
          what: `${title}: ${name}`,
          measured: `${figure(median(runs))} a second (runs: ${runs.map((one) => figure(one)).join(", ")})`,
        });
      for (const peer of Object.keys(peers)) {
        const ratio = median(rates["one node"] ?? []) / median(rates[peer] ?? []);
        results.push({
          what: `${title}: one node against ${peer}`,
          measured: `${figure(ratio, 2)} times`,
          goal: [`${GOAL} times`, ratio >= GOAL],
        });
      }
    }
    const confirmMs = await inNewDatabase((url) => withServer(loneConfirmMs, ["--database", url]));
    return [
      ...results,
      { what: "Confirm of a lone message over HTTP, median", measured: `${figure(confirmMs, 1)} ms` },
    ];
  } finally {
    await server.remove();
  }
}
