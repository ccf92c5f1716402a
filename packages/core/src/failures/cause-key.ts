import { createHash } from "node:crypto";
import type { Reason } from "@respool/contracts";
import { errorTemplate } from "@respool/grouping";

/** With this many causes that are not empty, a queue puts further errors into a mixed group. */
export const MOST_CAUSES_PER_QUEUE = 500;

/** What the failures of one cause share, within their queue. The reason settles the error class. */
export interface CauseKey {
  fingerprint: string;
  reason: Reason;
  template: string;
  mixed: boolean;
}

const WITHOUT_ERROR: Record<Reason, string> = {
  refused: "Refused without a reason",
  "too-large": "Too large for the destination",
  "permission-lost": "Not permitted by the destination",
  skipped: "Skipped by a person",
  "retries-exhausted": "Failed every attempt without a reason",
  "gave-up-waiting": "Waited too long for its output",
  moved: "Moved here by a person",
  stale: "Waited longer than its freshness",
  expired: "Expired before it was delivered",
};

export function causeKey(reason: Reason, error: string | null): CauseKey {
  const template = error ? errorTemplate(error) : "";
  if (template === "") return { fingerprint: reason, reason, template: WITHOUT_ERROR[reason], mixed: false };
  const digest = createHash("sha256").update(template).digest("base64url");
  // Stored causes have this form. In any other, errors with an unchanged template would no longer find theirs.
  return { fingerprint: `${reason} 1 ${digest}`, reason, template, mixed: false };
}

export function mixedKey(reason: Reason): CauseKey {
  return { fingerprint: `${reason} mixed`, reason, template: "Many different errors", mixed: true };
}
