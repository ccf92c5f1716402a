export const REASONS = [
  "refused",
  "too-large",
  "permission-lost",
  "skipped",
  "retries-exhausted",
  "gave-up-waiting",
  "moved",
  "stale",
  "expired",
] as const;
export type Reason = (typeof REASONS)[number];

export const KINDS = ["fix-first", "can-replay", "needs-acknowledgement"] as const;
export type Kind = (typeof KINDS)[number];

export const ERROR_CLASSES = ["permanent", "transient"] as const;
type ErrorClass = (typeof ERROR_CLASSES)[number];

const KIND_OF_REASON: Record<Reason, Kind> = {
  refused: "fix-first",
  "too-large": "fix-first",
  "permission-lost": "fix-first",
  skipped: "fix-first",
  "retries-exhausted": "can-replay",
  "gave-up-waiting": "can-replay",
  moved: "can-replay",
  stale: "needs-acknowledgement",
  expired: "needs-acknowledgement",
};

export function kindOf(reason: Reason): Kind {
  return KIND_OF_REASON[reason];
}

export function errorClassOf(reason: Reason): ErrorClass {
  return kindOf(reason) === "fix-first" ? "permanent" : "transient";
}

/** Why a message is in Overflow. */
export const OVERFLOW_WHYS = [
  "queue-full",
  "failure-retention",
  "damaged-body",
  "displaced",
  "slow-subscriber",
] as const;
export type OverflowWhy = (typeof OVERFLOW_WHYS)[number];

/** Why a resubmit passes a message over, where waiting would not help. */
export const RESUBMIT_SKIPS = ["stale", "queue-gone", "damaged", "too-large", "origin-unknown"] as const;
export type ResubmitSkip = (typeof RESUBMIT_SKIPS)[number];
/** `watched`: a sent copy that may still be in its origin. */
export const JOB_SKIPS: readonly [...typeof RESUBMIT_SKIPS, "watched"] = [...RESUBMIT_SKIPS, "watched"];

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
