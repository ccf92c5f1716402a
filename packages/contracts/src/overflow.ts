import { z } from "zod";
import { replayTarget } from "./cause.ts";
import { exportedMessage } from "./exported-message.ts";
import { timelineEvent } from "./failure.ts";
import { count, id, name, pageQuery, time } from "./fields.ts";
import { job } from "./job.ts";
import { envelope, preview } from "./message.ts";
import { OVERFLOW_WHYS, REASONS } from "./reasons.ts";

const why = z.enum(OVERFLOW_WHYS);
const queue = z.string().nullable().describe("Null for a direct subscriber's messages.");
const needsQueue = z.boolean().describe("Its queue was deleted, or it had none: a resubmit needs `toQueue`.");

export const overflowItem = z.object({
  id,
  messageId: id,
  queue,
  needsQueue,
  subscriber: z.string().nullable().describe("The direct subscriber that was too slow for it."),
  topic: z.string(),
  why,
  causeId: id.nullable(),
  stale: z.boolean().describe("Past its expiry or freshness: a resubmit needs `deliverStale`."),
  at: time,
  size: count,
  preview,
});
export type OverflowItem = z.infer<typeof overflowItem>;

export const overflowDetail = overflowItem.extend({
  ...envelope.shape,
  failure: z
    .object({ reason: z.enum(REASONS), error: z.string().nullable(), failedAt: time })
    .nullable()
    .describe("Set if it came from Failed messages."),
  timeline: z.array(timelineEvent),
});
export type OverflowDetail = z.infer<typeof overflowDetail>;

export const exportedOverflow = overflowDetail.omit({ preview: true, timeline: true }).extend({
  damaged: z.boolean().describe("The body is not the one that was published."),
  ...exportedMessage.shape,
});
export type ExportedOverflow = z.infer<typeof exportedOverflow>;

export const overflowFilter = z.strictObject({ queue: name.optional(), why: why.optional() });
export type OverflowFilter = z.infer<typeof overflowFilter>;

export const overflowQuery = pageQuery.extend(overflowFilter.shape);
export type OverflowQuery = z.infer<typeof overflowQuery>;

export const OVERFLOW_QUEUES_LISTED = 200;

export const overflowSummary = z.object({
  count: count.describe("The messages that match."),
  bytes: count,
  needQueue: count.describe("Those of them that a resubmit can send only to a `toQueue`."),
  through: id.describe("Marks the newest message counted, for this filter alone."),
  resubmitting: z.boolean().describe("A running resubmit overlaps this filter, so another would be refused."),
  queues: z
    .array(z.object({ queue: z.string(), count }))
    .describe(`What each queue has for this \`why\`: the ${OVERFLOW_QUEUES_LISTED} that have most.`),
  whys: z.array(z.object({ why, count })).describe("What each reason has for this `queue`, most first."),
  jobs: z.array(job).describe("The running resubmits and discards, and the latest; newest first."),
});
export type OverflowSummary = z.infer<typeof overflowSummary>;

const through = id.describe("The summary's `through` as it was seen, with the same `queue` and `why`.");

export const overflowExportQuery = overflowFilter.extend({ through: through.optional() });
export type OverflowExportQuery = z.infer<typeof overflowExportQuery>;

export const overflowResubmitRequest = overflowExportQuery.extend(replayTarget.shape);
export type OverflowResubmitRequest = z.infer<typeof overflowResubmitRequest>;

export const overflowDiscardRequest = overflowFilter.extend({
  through,
  confirmCount: count.optional().describe("The count shown with that mark. Needed over 100."),
});
export type OverflowDiscardRequest = z.infer<typeof overflowDiscardRequest>;

export const bringBackRequest = z.strictObject({
  raiseLimitTo: z
    .int()
    .min(1)
    .optional()
    .describe("First raises the queue's `failureRetention.maxMessages` to this. Also needs `config:write`."),
});
export type BringBackRequest = z.infer<typeof bringBackRequest>;

/** About what a copy's row takes on disk. */
const OVERFLOW_COPY_BYTES = 256;

/** Of Overflow's quota. A body counts once, so without the rows, tiny messages to many queues would never fill it. */
export function overflowUsedBytes(held: { overflow: number; overflowBytes: number }): number {
  return Math.max(held.overflowBytes, held.overflow * OVERFLOW_COPY_BYTES);
}
