import type { Reason } from "./reasons.ts";

export const REASON_LABELS: Record<Reason, string> = {
  refused: "Refused",
  "too-large": "Too large",
  "permission-lost": "Permission lost",
  skipped: "Skipped by a person",
  "retries-exhausted": "Out of attempts",
  "gave-up-waiting": "Gave up waiting",
  moved: "Moved by a person",
  stale: "Stale",
  expired: "Expired",
};
