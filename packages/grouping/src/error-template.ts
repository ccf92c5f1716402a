import { createHash } from "node:crypto";
import { storedError, withoutCutMarks } from "./error-text.ts";
import { joinStatements, statementsOf } from "./statements.ts";

/** How much of an error is searched for its values: a breakdown reads thousands of them. */
export const READ_LIMIT_CHARS: number = 8192;
const HTTP_OUTPUT_PREFIX = /^HTTP (\d{3}): /;
const MAX_LABEL_CHARS = 400;
const DIGEST_CHARS = 12;
const CUT_MARK = "… #";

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

/** Shortens a long template. The digest keeps apart templates that differ only after the cut. */
function fitLabel(template: string): string {
  if (template.length <= MAX_LABEL_CHARS) return template.toWellFormed();

  const digest = createHash("sha256").update(template).digest("hex").slice(0, DIGEST_CHARS);
  const start = template.slice(0, MAX_LABEL_CHARS - CUT_MARK.length - DIGEST_CHARS);
  const wholePlaceholders = start.replace(/‹[a-z]*$/, "");
  return `${wholePlaceholders.trimEnd().toWellFormed()}${CUT_MARK}${digest}`;
}
