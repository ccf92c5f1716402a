import { crc32 } from "node:zlib";
import { MB, publicMessageId } from "@respool/contracts";
import { bodyBytes, hasItsChecksum, parseEnvelope } from "../message-columns.ts";
import { STEP_ROWS, withinBytes } from "../steps.ts";
import type { MessageRow } from "../tables/message-rows.ts";
import type { RetainedRow } from "../tables.ts";
import { inconsistenciesIn } from "./inconsistencies.ts";
import { type CheckReport, MOST_EXAMPLES, type Problem, type Query } from "./report.ts";

const BYTES_PER_READ = 4 * MB;

/** A whole table by the order of its key, in reads of bounded size. */
async function* rowsOf<Row extends object>(
  query: Query,
  table: "messages" | "retained",
  columns: readonly (keyof Row & string)[],
): AsyncGenerator<Row[]> {
  const [key, size] = table === "messages" ? [["id"], "size"] : [["workspaceId", "topic"], "bytes"];
  const keyColumns = `"${key.join('", "')}"`;
  const isAfter = (last: unknown[]): string =>
    last.length === 0 ? "true" : `(${keyColumns}) > (${last.map((_, index) => `$${index + 1}`).join()})`;
  const next = <Found extends object>(selected: string, last: unknown[], limit: number): Promise<Found[]> =>
    query(
      `select ${selected} from "${table}" where ${isAfter(last)} order by ${keyColumns} limit ${limit}`,
      last,
    );

  for (let last: unknown[] = []; ; ) {
    const sizes = await next<{ size: number }>(`"${size}" as "size"`, last, STEP_ROWS);
    const rows = await next<Row>(
      `"${columns.join('", "')}"`,
      last,
      withinBytes(sizes, BYTES_PER_READ).length,
    );
    const lastRow = rows.at(-1);
    if (!lastRow) return;
    yield rows;
    last = key.map((column) => lastRow[column as keyof Row]);
  }
}

function isSound(row: MessageRow): boolean {
  return hasItsChecksum(row) && parseEnvelope(row) !== null;
}

/** Reads every body, and then counts the rows behind every reference and counter. */
export async function checkRows(query: Query): Promise<Omit<CheckReport, "database">> {
  const bodies = { count: 0, bytes: 0 };
  const damaged = (what: string): Problem => ({ kind: "body", what, count: 0, examples: [] });
  const messages = damaged("a message's body or headers are damaged");
  const retained = damaged("a retained message's body is damaged");
  const tally = (problem: Problem, bytes: number, damagedAs: string | null): void => {
    bodies.count += 1;
    bodies.bytes += bytes;
    if (damagedAs === null) return;
    problem.count += 1;
    if (problem.count <= MOST_EXAMPLES) problem.examples.push(damagedAs);
  };

  const ofMessage = [
    "id",
    "publishedAt",
    "checksum",
    "headers",
    "properties",
    "bodyStart",
    "bodyRest",
  ] as const;
  for await (const rows of rowsOf<MessageRow>(query, "messages", ofMessage))
    for (const row of rows) tally(messages, bodyBytes(row), isSound(row) ? null : publicMessageId(row));
  const ofRetained = ["workspaceId", "topic", "checksum", "body"] as const;
  for await (const rows of rowsOf<RetainedRow>(query, "retained", ofRetained))
    for (const { body, checksum, topic } of rows)
      tally(retained, body.length, crc32(body) === checksum ? null : topic);

  const found = [messages, retained].filter(({ count }) => count > 0);
  return { bodies, problems: [...found, ...(await inconsistenciesIn(query))] };
}
