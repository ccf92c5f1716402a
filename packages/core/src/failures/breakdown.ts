import type { CauseBreakdown } from "@respool/contracts";
import { valuesIn } from "@respool/grouping";
import type { At } from "../operation.ts";
import { accepted } from "../refusal.ts";
import { DAY_MS, isoTime } from "../time.ts";
import type { CoreDatabase } from "../tx.ts";
import type { Reach } from "./failure-record.ts";
import { cursorOf, errorsOfCause, findCause } from "./read-failures.ts";

// As many as a queue keeps by default.
const MOST_ROWS = 10_000;
const ROWS_PER_READ = 500;
const MOST_VALUES = 10;
const MOST_STEPS = 40;
const FEWEST_STEPS = 12;
const STEPS_MS = [1, 5, 15, 60, 180, 360, 1_440].map((minutes) => minutes * 60_000);

function stepsOf(times: readonly number[]): Pick<CauseBreakdown, "stepMs" | "steps"> {
  if (times.length === 0) return { stepMs: DAY_MS, steps: [] };
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const leastMs = (last - first) / MOST_STEPS;
  const stepMs = STEPS_MS.find((ms) => ms >= leastMs) ?? Math.ceil(leastMs / DAY_MS) * DAY_MS;
  const end = Math.floor(last / stepMs);
  const start = Math.min(Math.floor(first / stepMs), end - FEWEST_STEPS + 1);
  const steps = Array.from({ length: end - start + 1 }, (_, place) => ({
    at: isoTime((start + place) * stepMs),
    count: 0,
  }));
  for (const time of times) {
    const step = steps[Math.floor(time / stepMs) - start];
    if (step) step.count += 1;
  }
  return { stepMs, steps };
}

/** Counts a bounded number of rows in short reads, and lets sockets be served between them. */
export async function breakdown(
  database: CoreDatabase,
  { workspaceId }: At,
  causeId: string,
  reach: Reach = {},
): Promise<CauseBreakdown> {
  const { id, template } = accepted(await database.read((tx) => findCause(tx, workspaceId, causeId)));
  const read = (after: number[] | null, limit: number) =>
    database.readNextTurn((tx) => errorsOfCause(tx, id, after, limit, reach));
  const times: number[] = [];
  const counts = new Map<string, number>();
  let rows = await read(null, ROWS_PER_READ);
  for (let last = rows.at(-1); last && times.length < MOST_ROWS; last = rows.at(-1)) {
    for (const { failedAt, error } of rows) {
      times.push(failedAt);
      for (const value of valuesIn(error, template)) counts.set(value, (counts.get(value) ?? 0) + 1);
    }
    const limit = Math.max(1, Math.min(ROWS_PER_READ, MOST_ROWS - times.length));
    rows = await read(cursorOf(last), limit);
  }
  const values = [...counts].sort(([, one], [, other]) => other - one).slice(0, MOST_VALUES);
  return {
    covered: times.length,
    isComplete: rows.length === 0,
    ...stepsOf(times),
    values: values.map(([value, count]) => ({ value, count })),
    distinctValues: counts.size,
  };
}
