import type { ExportedFailure } from "@respool/contracts";

const COLUMNS = [
  "id",
  "messageId",
  "queue",
  "topic",
  "reason",
  "error",
  "publishedAt",
  "failedAt",
  "expiresAt",
  "stale",
  "contentType",
  "headers",
  "partitionKey",
  "size",
  "damaged",
  "body",
  "bodyBase64",
] as const satisfies (keyof ExportedFailure)[];

/** Excel holds 32,767 characters in a cell, and spills the rest into cells of their own. */
const CELL_CHARACTERS = 32_000;

// A spreadsheet that splits at semicolons or tabs sees no quoted cell, so a cell may also begin after
// one of those or a line break. Spaces and quotes may be trimmed from its start.
const FORMULA_START = /(^|[;\t\r\n])(?=(?:[^\S\t\r\n]|")*[=+\-@＝＋－＠])/g;

export function csvCell(value: unknown): string {
  const whole = typeof value === "object" && value !== null ? JSON.stringify(value) : String(value ?? "");
  // A spreadsheet drops a NUL, which would uncover what follows it.
  const text = whole.slice(0, CELL_CHARACTERS).replaceAll("\0", "\uFFFD").replace(FORMULA_START, "$1'");
  const isCut = Math.max(whole.length, text.length) > CELL_CHARACTERS;
  const shown = isCut ? `${text.slice(0, CELL_CHARACTERS).toWellFormed()}… [cut]` : text;
  return `"${shown.replaceAll('"', '""')}"`;
}

/** Begins with a byte-order mark, without which Excel does not read UTF-8. */
export async function* failuresAsCsv(failures: AsyncIterable<ExportedFailure>): AsyncGenerator<string> {
  yield `\uFEFF${COLUMNS.join(",")}\r\n`;
  for await (const failure of failures) {
    yield `${COLUMNS.map((column) => csvCell(failure[column])).join(",")}\r\n`;
  }
}
