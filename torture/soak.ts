import { execFileSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { MB } from "@respool/contracts";
import { runCommand, startServer, type TestServer } from "@respool/testing/start-server";
import { levelsOff, peaksByQuarter } from "./levels-off.ts";
import { SteadyLoad } from "./steady-load.ts";

const SAMPLE_MS = 2_000;
const SAMPLES_PER_LINE = 30;

function fileMb(...path: string[]): number {
  return (statSync(join(...path), { throwIfNoEntry: false })?.size ?? 0) / MB;
}

const GAUGES: Record<string, (server: TestServer) => number> = {
  memory: ({ process }) => (Number(execFileSync("ps", ["-o", "rss=", "-p", `${process.pid}`])) * 1_024) / MB,
  WAL: ({ data }) => fileMb(data, "respool.db-wal"),
  database: ({ data }) => fileMb(data, "respool.db"),
  logs: ({ data }) =>
    readdirSync(join(data, "logs")).reduce((sum, name) => sum + fileMb(data, "logs", name), 0),
};

/** Resolves with whether every gauge levelled off. */
export async function soak(minutes: number): Promise<boolean> {
  // Small enough for the logs to rotate well within the first quarter.
  const server = await startServer({ args: ["--log-max-mb", "32"] });
  const load = new SteadyLoad(server, AbortSignal.timeout(minutes * 60_000));
  const gauges = Object.entries(GAUGES).map(([name, read]) => ({ name, read, samplesMb: [] as number[] }));
  let samples = 0;
  const sampler = setInterval(() => {
    const readings = gauges.map(({ name, read, samplesMb }) => {
      samplesMb.push(read(server));
      return `${name} ${samplesMb.at(-1)?.toFixed(0)} MB`;
    });
    if (++samples % SAMPLES_PER_LINE === 0)
      console.log(`${load.counts.published} published: ${readings.join(", ")}`);
  }, SAMPLE_MS);
  try {
    await load.run();
    const { expired } = (await server.api.call("getQueue", { params: { name: "expiring" } })).totals;
    const { trimmed } = (await server.api.call("getReplayLog")).totals;
    const work = { ...load.counts, expired, trimmed };
    console.log("Work:", work);
    const idle = Object.entries(work).filter(([, count]) => count === 0);
    if (idle.length > 0)
      throw new Error(`The soak was too short for: ${idle.map(([name]) => name).join(", ")}.`);
    console.log((await runCommand(["check", "--data", server.data])).stdout);
  } finally {
    clearInterval(sampler);
    await server.stop();
  }
  for (const { name, samplesMb } of gauges) {
    const peaks = peaksByQuarter(samplesMb).map((peak) => peak.toFixed(1));
    console.log(
      `${name}: ${levelsOff(samplesMb) ? "level" : "GROWS"}. Peak MB by quarter: ${peaks.join(", ")}`,
    );
  }
  return gauges.every(({ samplesMb }) => levelsOff(samplesMb));
}
