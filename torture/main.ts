import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { deliveries } from "./deliveries/deliveries.ts";
import { kills } from "./kills.ts";
import { soak } from "./soak.ts";

function setting(name: string, usual: number): number {
  const value = Number(process.env[name] ?? usual);
  if (!Number.isInteger(value) || value < 1) throw new Error(`${name} must be a whole number above 0.`);
  return value;
}

async function tests(filters: string[], env: Record<string, string> = {}): Promise<boolean> {
  const { status } = spawnSync("vitest", ["run", ...filters], {
    stdio: "inherit",
    env: { ...process.env, ...env },
  });
  return status === 0;
}

const seed = setting("TORTURE_SEED", randomInt(1, 1_000_000));
const killCount = setting("TORTURE_KILLS", 200);
const deliverySeries = setting("DELIVERY_SERIES", 5);
const modelRuns = setting("MODEL_RUNS", 60);
const faultRounds = setting("FAULT_ROUNDS", 10);
const soakMinutes = setting("SOAK_MINUTES", 20);

function model(): Promise<boolean> {
  console.log(
    `Seed ${seed}. To repeat: TORTURE_SEED=${seed} MODEL_RUNS=${modelRuns} npm run torture -- model`,
  );
  return tests(["/model.test.ts"], { MODEL_SEED: `${seed}`, MODEL_RUNS: `${modelRuns}` });
}

const PARTS = new Map<string, () => Promise<boolean>>([
  ["kills", () => kills(`${seed}`, killCount)],
  ["deliveries", () => deliveries(`${seed}`, deliverySeries)],
  ["model", model],
  ["flush", () => tests(["torture/flush"])],
  [
    "faults",
    () =>
      tests(["apps/cli/src/faults/", "packages/runtime/src/faults/"], {
        FAULT_ROUNDS: `${faultRounds}`,
      }),
  ],
  ["soak", () => soak(soakMinutes)],
]);

const names = process.argv.length > 2 ? process.argv.slice(2) : [...PARTS.keys()];
const unknown = names.find((name) => !PARTS.has(name));
if (unknown !== undefined)
  throw new Error(`There is no part "${unknown}". There are: ${[...PARTS.keys()].join(", ")}.`);

const results: string[] = [];
for (const name of names) {
  console.log(`\n${name}`);
  const passed = await PARTS.get(name)?.().catch((error) => console.error(error));
  results.push(`${name}: ${passed ? "passed" : "FAILED"}`);
  if (!passed) process.exitCode = 1;
}
console.log(`\n${results.join("\n")}`);
