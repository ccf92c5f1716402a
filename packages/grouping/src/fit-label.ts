import { createHash } from "node:crypto";

const MAX_LABEL_CHARS = 400;
const DIGEST_CHARS = 12;
const CUT_MARK = "… #";

/** Shortens a long template. The digest keeps apart templates that differ only after the cut. */
export function fitLabel(template: string): string {
  if (template.length <= MAX_LABEL_CHARS) return template.toWellFormed();

  const digest = createHash("sha256").update(template).digest("hex").slice(0, DIGEST_CHARS);
  const start = template.slice(0, MAX_LABEL_CHARS - CUT_MARK.length - DIGEST_CHARS);
  const wholePlaceholders = start.replace(/‹[a-z]*$/, "");
  return `${wholePlaceholders.trimEnd().toWellFormed()}${CUT_MARK}${digest}`;
}
