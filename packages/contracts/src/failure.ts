import { z } from "zod";
import { newKeys, replayTarget } from "./cause.ts";
import { exportedMessage } from "./exported-message.ts";
import { boundedText, count, id, includeOverflow, name, pageQuery, text, time, zonedTime } from "./fields.ts";
import { LIMITS } from "./limits.ts";
import { envelope, preview } from "./message.ts";
import { ERROR_CLASSES, KINDS, OVERFLOW_WHYS, REASONS, RESUBMIT_SKIPS } from "./reasons.ts";

export const failure = z.object({
  id,
  messageId: id,
  causeId: id.nullable(),
  queue: z.string(),
  queueGone: z.boolean(),
  topic: z.string(),
  reason: z.enum(REASONS),
  errorClass: z.enum(ERROR_CLASSES),
  kind: z.enum(KINDS),
  error: z.string().nullable(),
  stale: z.boolean().describe("Past its expiry or freshness: a replay needs `deliverStale`."),
  publishedAt: time,
  failedAt: time,
  size: count,
  preview,
});
export type Failure = z.infer<typeof failure>;

export const timelineEvent = z.object({
  at: time,
  type: z.enum([
    "published",
    "imported",
    "drained",
    "came-back",
    "attempt-failed",
    "failed",
    "tested",
    "replayed",
    "replayed-from-log",
    "overflowed",
    "resubmitted",
    "brought-back",
    "taken-back",
    "edited",
  ]),
  why: z.enum(OVERFLOW_WHYS).optional(),
  attempt: z.int().optional(),
  error: z.string().optional().describe("Its first 1,000 characters."),
  reason: z.enum(REASONS).optional(),
  actor: z.string().optional(),
  queue: z.string().optional(),
  source: z.string().optional(),
});
export type TimelineEvent = z.infer<typeof timelineEvent>;

export const failureDetail = failure.extend({
  ...envelope.shape,
  timeline: z.array(timelineEvent).describe("The publish, and the last 100 events since."),
  revision: id.describe("Changes each time the message fails."),
  originalSize: count.nullable().describe("That of the body as it was published. Null unless it was edited."),
  trace: z.object({
    sentByName: z.boolean(),
    subscription: z.string().nullable().describe("The queue's subscription that matches the topic now."),
    output: z.string().nullable().describe("Null when consumers read the queue."),
  }),
});
export type FailureDetail = z.infer<typeof failureDetail>;

export const exportedFailure = failure.omit({ preview: true }).extend({
  ...envelope.shape,
  ...exportedMessage.shape,
  damaged: z
    .literal(true)
    .optional()
    .describe("The body is not the one that was published. An import skips it."),
});
export type ExportedFailure = z.infer<typeof exportedFailure>;

export const failuresQuery = pageQuery.extend({
  cause: id.optional().describe("Only this cause's, oldest first. Otherwise the last to fail is first."),
  queue: name.optional(),
  includeOverflow,
  value: text
    .max(LIMITS.topicBytes)
    .optional()
    .describe("With `cause`: only those with this value of its breakdown. Pages as `q` does."),
  from: zonedTime.optional().describe("Failed at or after this time. Pages as `q` does."),
  before: zonedTime.optional().describe("Failed before this time. Pages as `q` does."),
  q: z
    .string()
    .max(LIMITS.topicBytes)
    .optional()
    .describe(
      "Text in the payload, error, topic, headers or id. One call searches a bounded stretch, so a page may be short or empty and still have a `nextCursor`.",
    ),
});
export type FailuresQuery = z.infer<typeof failuresQuery>;

export const failuresExportQuery = failuresQuery.omit({ cursor: true, limit: true });
export type FailuresExportQuery = z.infer<typeof failuresExportQuery>;

const ids = z.array(id).min(1).max(LIMITS.selection);

export const selectionReplayRequest = replayTarget.extend({ ids });
export type SelectionReplayRequest = z.infer<typeof selectionReplayRequest>;

export const failuresReplayRequest = selectionReplayRequest.extend({ newKeys });

// Takes what a replay takes, so that one request body serves both.
export const selectionDiscardRequest = selectionReplayRequest;

export const editRequest = replayTarget.extend({
  body: boundedText(LIMITS.editBytes).describe("The new payload, which is stored as its UTF-8 bytes."),
  revision: id.describe("The failure's `revision` as it was seen."),
});
export type EditRequest = z.infer<typeof editRequest>;

export const editResult = z.object({
  messageId: id.describe("The edited message's own."),
  queue: z.string(),
});
export type EditResult = z.infer<typeof editResult>;

export const selectionResult = z.object({
  done: count,
  skipped: z.array(
    z.object({
      id,
      code: z.enum(["not-found", "not-waiting", "queue-full", "replay-running", ...RESUBMIT_SKIPS]),
    }),
  ),
});
export type SelectionResult = z.infer<typeof selectionResult>;

export const bodyQuery = z.strictObject({
  maxBytes: z.coerce.number<number>().int().min(1).optional().describe("Only the start of the body."),
});
