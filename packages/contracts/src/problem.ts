import { z } from "zod";

/** Every `code` of an error answer, with its HTTP status. */
export const PROBLEM_STATUS = {
  invalid: 400,
  unauthenticated: 401,
  "wrong-credentials": 401,
  forbidden: 403,
  "foreign-origin": 403,
  "not-found": 404,
  "method-not-allowed": 405,
  "incoming-off": 409,
  "has-output": 409,
  paused: 409,
  "replay-running": 409,
  "needs-acknowledgement": 409,
  "confirm-count": 409,
  "cause-empty": 409,
  "changed-meanwhile": 409,
  "over-retention": 409,
  "mixed-group": 409,
  "queue-gone": 409,
  "origin-unknown": 409,
  "not-waiting": 409,
  "job-ended": 409,
  "already-imported": 409,
  "already-set-up": 409,
  "last-administrator": 409,
  "no-password": 409,
  "managed-by-provider": 409,
  "other-person": 409,
  "no-replay-log": 409,
  "outgoing-off": 409,
  partitioned: 409,
  "not-in-log": 409,
  "cannot-displace": 409,
  "no-replay": 409,
  "not-empty": 409,
  "topic-endpoint": 409,
  "no-output": 409,
  disconnected: 409,
  "already-exists": 412,
  "too-large": 413,
  "queue-full": 429,
  "too-many-attempts": 429,
  internal: 500,
  unavailable: 503,
  "spool-full": 507,
  "overflow-full": 507,
  "disk-full": 507,
} as const;
export type ProblemCode = keyof typeof PROBLEM_STATUS;

/** RFC 9457 problem details. */
export const problem = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  code: z.enum(Object.keys(PROBLEM_STATUS) as ProblemCode[]),
  detail: z.string().describe("What is wrong and what to do about it."),
  errors: z
    .array(z.object({ field: z.string(), detail: z.string() }))
    .optional()
    .describe("For `invalid`: each field at fault, as a dotted path."),
});
export type Problem = z.infer<typeof problem>;
