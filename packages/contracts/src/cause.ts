import { z } from "zod";
import {
  boundedText,
  count,
  id,
  includeOverflow,
  name,
  pageOf,
  pageQuery,
  singleLine,
  time,
} from "./fields.ts";
import { job } from "./job.ts";
import { LIMITS } from "./limits.ts";
import { ERROR_CLASSES, KINDS, REASONS } from "./reasons.ts";
import { WATCH_HINDRANCES } from "./watch.ts";

export const causeTest = z.object({
  state: z.enum(["waiting", "delivered", "failed-again"]),
  error: z.string().nullable().describe("What it failed with; while it waits, its last error if any."),
  grewBy: count.describe("Failures that joined the cause since the test began."),
  waitingFor: z
    .enum(["pause", "hold", "output-down", "retry", "consumer", "answer", "return", ...WATCH_HINDRANCES])
    .nullable()
    .describe(
      "`answer`: it is in flight, or next for the output. `consumer`: none has taken it. `return`: it was sent, and may yet come back. `origin-…`: it was sent, and no consumer has taken it there. The rest: its return could not be seen.",
    ),
  sentToSource: z
    .boolean()
    .describe("It went to another broker, where `delivered` means only that it has not come back."),
  unsent: z.boolean().optional().describe("It is `failed-again` without having reached the other broker."),
  cameBackLate: z.boolean().optional().describe("It came back after it had counted as `delivered`."),
  newKeys: z.literal(true).optional().describe("It was asked for with a new idempotency key."),
  messageId: id,
  startedAt: time,
  endedAt: time.nullable(),
});
export type CauseTest = z.infer<typeof causeTest>;

export const handover = z.object({
  owner: z.string().nullable(),
  note: z.string().nullable(),
  revision: count,
  changedBy: z.string(),
  changedAt: time,
});
export type Handover = z.infer<typeof handover>;

export const handoverRequest = z.strictObject({
  owner: singleLine(LIMITS.nameBytes).nullable(),
  note: boundedText(LIMITS.noteBytes).nullable(),
  revision: count.describe("The handover's `revision` as it was seen, or 0 if there was none."),
});
export type HandoverRequest = z.infer<typeof handoverRequest>;

export const causeBreakdown = z.object({
  covered: count.describe("How many failures were counted: the cause's oldest, up to 10,000."),
  isComplete: z.boolean(),
  stepMs: count,
  steps: z
    .array(z.object({ at: time, count }))
    .describe("When they failed, oldest first and `stepMs` apart."),
  values: z
    .array(z.object({ value: z.string(), count }))
    .describe("The 10 most frequent values that the template took out, with how many failures have each."),
  distinctValues: count,
});
export type CauseBreakdown = z.infer<typeof causeBreakdown>;

export const deletion = z.object({
  firstAt: time.describe("When the oldest is deleted."),
  withinWeek: count.describe("How many are deleted within 7 days, those in Overflow too."),
  withinDay: count,
  days: z.number().describe("The queue's `failureRetention.days`."),
});
export type Deletion = z.infer<typeof deletion>;

export const cause = z.object({
  id,
  queue: z.string(),
  queueGone: z.boolean().describe("The queue was deleted: a replay needs `toQueue`."),
  output: z.string().describe("The output's name, or the queue's when consumers read it."),
  source: z.string().nullable().describe("The source through which its queue sends replays."),
  needsOrigin: z
    .boolean()
    .optional()
    .describe(
      "Its messages do not say which queue they failed in: a replay needs its queue's `output.queue`.",
    ),
  reason: z.enum(REASONS),
  errorClass: z.enum(ERROR_CLASSES),
  kind: z.enum(KINDS),
  template: z.string().describe("The error with a placeholder such as ‹number› wherever it varies."),
  sampleError: z.string().nullable(),
  mixed: z.boolean().describe("Unrelated errors past the queue's limit of causes. Allows only selections."),
  count,
  overflow: count.describe("How many more were moved to Overflow by the queue's retention."),
  limitToBringBack: count
    .nullable()
    .describe("The least `failureRetention.maxMessages` with room for those. Null if there is room now."),
  deletion: deletion.nullable().describe("Set while some are within 7 days of `failureRetention.days`."),
  firstAt: time,
  lastAt: time,
  cameBackAt: time.nullable().describe("When a new failure last joined it after it had been cleared."),
  handover: handover.nullable(),
  through: id.describe("Marks the newest failure counted."),
  test: causeTest.nullable(),
  job: job.nullable(),
});
export type Cause = z.infer<typeof cause>;

export const causesQuery = pageQuery.extend({ queue: name.optional(), includeOverflow });
export type CausesQuery = z.infer<typeof causesQuery>;

export const causePage = pageOf(cause).extend({
  total: count.describe("Failures, those without a cause too."),
  causes: count.describe("Causes that are not empty."),
});
export type CausePage = z.infer<typeof causePage>;

export const replayTarget = z.strictObject({
  deliverStale: z.boolean().default(false).describe("Also deliver what is past its expiry or freshness."),
  toQueue: name.optional().describe("Another queue than its own."),
});

export const newKeys = z
  .boolean()
  .optional()
  .describe(
    "Send each with a new idempotency key. A receiver that has acted on one already will do so again.",
  );

export const causeTestRequest = replayTarget.extend({ includeOverflow, newKeys });
export type CauseTestRequest = z.infer<typeof causeTestRequest>;

export const pacedReplay = replayTarget.extend({
  newKeys,
  perSecond: z.number().positive().max(1_000_000).nullish(),
  stopAfterFailures: count.default(10).describe("0 moves everything without waiting."),
});

export const causeReplayRequest = pacedReplay.extend({
  includeOverflow,
  through: id.optional().describe("The cause's `through` as it was seen. Without it, all there are now."),
});
export type CauseReplayRequest = z.infer<typeof causeReplayRequest>;

export const causeDiscardRequest = z.strictObject({
  through: id.describe("The cause's `through` as it was seen."),
  includeOverflow,
  confirmCount: count
    .optional()
    .describe(
      "The `count` shown with that mark, plus its `overflow` with `includeOverflow`. Needed over 100.",
    ),
});
export type CauseDiscardRequest = z.infer<typeof causeDiscardRequest>;
