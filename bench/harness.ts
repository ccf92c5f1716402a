import { readFileSync } from "node:fs";
import { startServer, type TestServer } from "@respool/testing/start-server";
import { LeanClient } from "./lean-client.ts";

export interface Result {
  what: string;
  measured: string;
  /** What it should reach, and whether it did. */
  goal?: [words: string, reached: boolean];
}

export interface Bench {
  server: TestServer;
  client: LeanClient;
}

/** Runs the built command on an empty data folder, with its default settings but for `args`. */
export async function withServer<Outcome>(
  use: (bench: Bench) => Promise<Outcome>,
  args: string[] = [],
): Promise<Outcome> {
  const server = await startServer({ args });
  const client = new LeanClient(server);
  try {
    return await use({ server, client });
  } finally {
    await client.close();
    await server.stop();
  }
}

export const LOGS_OFF: string[] = ["--general-log", "off", "--message-audit", "off"];

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export async function elapsedMs(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function expectCount(what: string, actual: number, expected: number): void {
  if (actual !== expected) throw new Error(`${what}: ${actual}, where there should be ${expected}`);
}

export async function expectNoLostLines({ server }: Bench): Promise<void> {
  const { status } = await server.api.call("getLogSettings");
  expectCount("Lost log lines", status.generalLog.lostLines + status.messageAudit.lostLines, 0);
}

export function figure(value: number, digits = 0): string {
  return value.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

const GOAL_MB = 250;

/** The most that the server has had in memory since it started. Only Linux tells: elsewhere it is NaN. */
export function peakMb({ server }: Bench): number {
  if (process.platform !== "linux") return Number.NaN;
  const status = readFileSync(`/proc/${server.process.pid}/status`, "utf8");
  return Number(/VmHWM:\s+(\d+) kB/.exec(status)?.[1]) / 1_024;
}

export function peakResult(what: string, mb: number, goalMb: number): Result {
  if (Number.isNaN(mb)) return { what, measured: "not known on this system" };
  return { what, measured: `${figure(mb)} MB`, goal: [`under ${goalMb} MB`, mb < goalMb] };
}

export function memoryResult(what: string, bench: Bench): Result {
  return peakResult(what, peakMb(bench), GOAL_MB);
}
