import { z } from "zod";
import { deletion } from "./cause.ts";
import { NO_FAILURE_LIMIT, USUAL_RETENTION } from "./failure-rules.ts";
import {
  count,
  durationMs,
  id,
  includeOverflow,
  pageQuery,
  readOnly,
  sizeMb,
  time,
  topic,
} from "./fields.ts";
import { job } from "./job.ts";
import { LIMITS } from "./limits.ts";
import { output, outputInput } from "./output.ts";
import { expiryPolicy } from "./workspace.ts";

export const subscription = topic.refine((value) => value !== "!", 'needs a topic after "!"');

const keptDays = z.number().positive().max(NO_FAILURE_LIMIT.days);
const keptMessages = z.int().min(1);

export const queueSettings = z.strictObject({
  type: z
    .enum(["queue", "topic-endpoint"])
    .default("queue")
    .describe("A topic endpoint has one subscription and one consumer, and cannot be sent to by name."),
  access: z
    .enum(["shared", "exclusive"])
    .default("shared")
    .describe("`exclusive` serves one consumer at a time."),
  partitions: z
    .int()
    .min(0)
    .max(LIMITS.partitions)
    .default(0)
    .describe("Messages with the same partition key go one at a time, in order. Changed only while empty."),
  subscriptionSyntax: z
    .enum(["respool", "mqtt"])
    .default("respool")
    .describe("`mqtt` has the wildcards + and #, and no exclusions."),
  inOrder: z.boolean().default(false).describe("One message in flight; a retry holds back the rest."),
  incoming: z.boolean().default(true),
  outgoing: z.boolean().default(true).describe("False holds delivery."),
  maxMessages: count.nullable().default(null),
  maxSpoolMb: sizeMb.default(5_000),
  whenFull: z.enum(["reject", "overflow"]).default("reject"),
  maxAttempts: z.int().min(1).default(5),
  retryDelayMs: durationMs.default(1_000),
  maxRetryDelayMs: durationMs.default(60_000),
  ackTimeoutMs: durationMs.min(1).default(30_000),
  consumerTimeoutMs: durationMs
    .default(1_800_000)
    .describe(
      "A consumer that holds messages and settles none for this long is disconnected or, over HTTP, can extend them no more. 0 means never.",
    ),
  expiry: expiryPolicy.prefault({}),
  onExpiry: z.enum(["fail", "drop"]).default("fail"),
  freshnessMs: durationMs.default(0).describe("An older message fails as stale. 0 means never."),
  groupFailures: z.boolean().default(true),
  failureRetention: z
    .strictObject({
      days: keptDays.default(USUAL_RETENTION.days),
      maxMessages: keptMessages.default(USUAL_RETENTION.maxMessages),
    })
    .prefault({}),
});
export type QueueSettings = z.infer<typeof queueSettings>;

export type SubscriptionSyntax = QueueSettings["subscriptionSyntax"];

export const queueInput = queueSettings.extend({
  subscriptions: z.array(subscription).max(LIMITS.subscriptionsPerQueue).default([]),
  output: outputInput.nullable().default(null),
  // The defaults depend on the output, so `retentionOf` fills them in.
  failureRetention: z
    .strictObject({
      days: keptDays.optional().meta({ default: USUAL_RETENTION.days }),
      maxMessages: keptMessages.optional().meta({ default: USUAL_RETENTION.maxMessages }),
    })
    .prefault({})
    .describe("The maximum of each means no limit, and is the default of a queue whose output is a source."),
  name: readOnly,
  stats: readOnly,
  totals: readOnly,
  replay: readOnly,
  through: readOnly,
});
export type QueueInput = z.infer<typeof queueInput>;

export const queue = z.object({
  name: z.string(),
  ...queueSettings.shape,
  subscriptions: z.array(z.string()),
  output: output.nullable(),
  stats: z.object({
    waiting: count.describe("Includes messages that wait for a retry."),
    inFlight: count,
    failed: count,
    failedInOverflow: count.describe("How many more failures there are in Overflow."),
    overflow: count,
    hidden: count.describe("Waited before a log replay, and are kept until their replayed copy settles."),
    bytes: count.describe("The bodies of waiting, in-flight and hidden messages."),
    consumers: count,
    oldestAt: time.nullable(),
    stuck: z
      .array(z.object({ name: z.string(), held: count, since: time }))
      .optional()
      .describe("Consumers that hold messages and have settled none for `ackTimeoutMs`. Up to ten a node."),
    crashingSince: time
      .optional()
      .describe("Since then its consumers have lost one message after another, and acknowledged none."),
  }),
  totals: z.object({
    entered: count,
    delivered: count,
    expired: count,
    dropped: count.describe("By `onExpiry`, or for want of room in Overflow."),
    passedBy: count.describe("Topic publishes that matched while `incoming` was off."),
  }),
  replay: z.object({
    state: z.enum(["none", "initializing", "active", "pending-complete", "complete", "failed"]),
    reason: z.string().nullable().describe("Why it failed."),
    job: job.optional().describe("The latest replay from the log."),
  }),
  through: id.describe("Marks the newest message that has entered, for a purge."),
});
export type Queue = z.infer<typeof queue>;

export const queuesQuery = pageQuery.extend({
  q: z.string().trim().max(LIMITS.nameBytes).optional().describe("Only names that contain this text."),
  type: queueSettings.shape.type.unwrap().optional(),
  replayed: z.enum(["true"]).optional().describe("Only those whose replay state is not `none`."),
  sort: z.enum(["name", "waiting", "oldest", "consumers", "failed", "bytes", "replay"]).default("name"),
  includeOverflow: includeOverflow.describe("Sorts `failed` with `failedInOverflow` added."),
  order: z
    .enum(["asc", "desc"])
    .default("asc")
    .describe("`oldest` sorts by age, and `replay` puts a running one highest."),
});
export type QueuesQuery = z.infer<typeof queuesQuery>;

export const purgeRequest = z.strictObject({
  through: id.optional().describe("The queue's `through` as it was seen. Without it, all there are now."),
});

export const topicMatch = z.object({
  matches: z.boolean(),
  subscription: z
    .string()
    .nullable()
    .describe("One that takes the topic; or else the `!` one that removes it."),
});
export type TopicMatch = z.infer<typeof topicMatch>;

export const consumer = z.object({
  name: z.string().nullable().describe("The `consumer` that it gave when receiving."),
  actor: z.string(),
  address: z.string(),
  waitingCalls: count,
  lastAt: time,
  served: z.boolean().describe("False while it stands by on an exclusive queue."),
  stuck: z.boolean().describe("It is in its queue's `stats.stuck`."),
});
export type Consumer = z.infer<typeof consumer>;

export const outputTest = z.object({ delivered: z.boolean(), error: z.string().nullable(), tookMs: count });
export type OutputTest = z.infer<typeof outputTest>;

const some = z.object({ total: count, items: z.array(queue).describe("The ten with most waiting.") });

export const attention = z.object({
  outputsDown: some,
  stuckConsumers: some.describe("See their `stats.stuck`."),
  crashingConsumers: some.describe("See their `stats.crashingSince`."),
  unread: some.describe("Messages wait, and the queue has no output and no consumer."),
  nearlyFull: some.describe("At four fifths of `maxMessages` or `maxSpoolMb`, or more."),
  held: some.describe("Messages wait, and `outgoing` is off."),
  deletingFailures: z
    .object({
      total: count,
      items: z
        .array(deletion.extend({ queue: z.string(), queueGone: z.boolean() }))
        .describe("The ten that are due first."),
    })
    .describe("Queues with failures that are within 7 days of `failureRetention.days`."),
});
export type Attention = z.infer<typeof attention>;
