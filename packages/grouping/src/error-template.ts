import { storedError, withoutCutMarks } from "./error-text.ts";
import { fitLabel } from "./fit-label.ts";
import { joinStatements, statementsOf } from "./statements.ts";

/** How much of an error is searched for its values: a breakdown reads thousands of them. */
export const READ_LIMIT_CHARS: number = 8192;
const HTTP_OUTPUT_PREFIX = /^HTTP (\d{3}): /;

/**
 * The wording of an error, with a `‹name›` placeholder wherever something varies. Failures with the same
 * template share a cause, and the template is the label of that cause.
 *
 * Time is linear because every stage keeps to one discipline: a pattern either consumes what it scans,
 * is anchored to the start of one line or word, or looks a bounded distance; and nesting is bounded.
 */
export function errorTemplate(error: string): string {
  const text = withoutCutMarks(storedError(error) ?? "").trim();
  const prefix = HTTP_OUTPUT_PREFIX.exec(text);
  if (prefix === null) return fitLabel(joinStatements(statementsOf(text)));

  const body = statementsOf(text.slice(prefix[0].length)).filter((statement) => statement !== prefix[1]);
  return fitLabel(`${prefix[0]}${joinStatements(body)}`.trimEnd());
}
