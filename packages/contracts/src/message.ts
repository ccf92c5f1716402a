import { z } from "zod";
import {
  boundedText,
  count,
  durationMs,
  headerValue,
  id,
  name,
  singleLine,
  text,
  time,
  topic,
} from "./fields.ts";
import { isObject } from "./is-object.ts";
import { LIMITS } from "./limits.ts";
import { ERROR_CLASSES } from "./reasons.ts";

export type Headers = Record<string, string | string[]>;

function headerMapFault(value: unknown): string | null {
  if (!isObject(value)) return "must be an object";
  for (const [key, values] of Object.entries(value)) {
    if (key === "" || !key.isWellFormed()) return "must have names that are Unicode text, and not empty";
    const isText = (one: unknown): boolean => typeof one === "string" && one.isWellFormed();
    if (!(Array.isArray(values) ? values.length > 0 && values.every(isText) : isText(values))) {
      return `must map ${JSON.stringify(key)} to a text, or to a list of one or more texts`;
    }
  }
  return null;
}

// Checked in place: z.record would copy the object and silently lose a header called "__proto__".
export const headers = z
  .unknown()
  .check((context) => {
    const message = headerMapFault(context.value);
    if (message) context.issues.push({ code: "custom", message, input: context.value });
  })
  .meta({
    description: "A repeated header has a list of values.",
    type: "object",
    additionalProperties: { anyOf: [{ type: "string" }, { type: "array", items: { type: "string" } }] },
  }) as z.ZodType<Headers, Headers>;

export const publishOptions = z.strictObject({
  contentType: headerValue.max(1_024).nullish(),
  headers: headers.optional(),
  ttlMs: durationMs.optional().describe("0 means none."),
  mode: z.enum(["persistent", "direct"]).optional(),
  deliverToOne: z.boolean().optional(),
  partitionKey: singleLine(LIMITS.keyBytes).optional(),
  idempotencyKey: singleLine(LIMITS.keyBytes)
    .optional()
    .describe("For 24 hours, a publish with the same key and target stores nothing new."),
  traceparent: boundedText(LIMITS.keyBytes).optional(),
});
export type PublishOptions = z.infer<typeof publishOptions>;

export const batchMessage = publishOptions
  .extend({
    topic: topic.optional(),
    queue: name.optional(),
    body: text.optional(),
    bodyBase64: z.base64().optional(),
  })
  .refine((one) => (one.topic === undefined) !== (one.queue === undefined), "needs either topic or queue")
  .refine((one) => (one.body === undefined) !== (one.bodyBase64 === undefined), {
    message: "needs either body or bodyBase64",
  });
export type BatchMessage = z.infer<typeof batchMessage>;

export const publishBatch = z.strictObject({ messages: z.array(batchMessage).min(1) });

export const published = z.object({ id, queues: count.describe("How many queues it entered.") });
export type Published = z.infer<typeof published>;

export const envelope = z.object({
  topic: z.string().describe("`$queue/NAME` for a message that was sent to a queue by name."),
  contentType: z.string().nullable(),
  headers,
  size: count,
  publishedAt: time,
  expiresAt: time.nullable(),
  traceparent: z.string().nullable(),
});
export type Envelope = z.infer<typeof envelope>;

export const preview = z.string().describe("The start of the body: text, or else hex.");

const message = z.object({ id, ...envelope.shape, attempt: z.int().min(1), replayed: z.boolean() });

export const receivedMessage = message.extend({
  body: z.string().optional().describe("When the bytes are valid UTF-8."),
  bodyBase64: z.string().optional().describe("When they are not."),
  receipt: id,
  ackTimeoutMs: count.describe("Settle or extend it within this time, or it goes back."),
});
export type ReceivedMessage = z.infer<typeof receivedMessage>;

export const browsedMessage = message.extend({
  preview,
  state: z.enum(["waiting", "retrying", "in-flight"]),
  retryAt: time.nullable(),
});
export type BrowsedMessage = z.infer<typeof browsedMessage>;

export const receiveRequest = z.strictObject({
  consumer: singleLine(LIMITS.nameBytes)
    .optional()
    .describe("Tells apart consumers that share a token and an address, as an exclusive queue must."),
  max: z.int().min(1).max(LIMITS.batchMessages).default(1),
  waitMs: z.int().min(0).max(LIMITS.waitMs).default(0),
});
export type ReceiveRequest = z.infer<typeof receiveRequest>;

const receipts = z.array(id).max(LIMITS.batchMessages).default([]);

export const settleRequest = z.strictObject({
  ack: receipts,
  extend: receipts,
  fail: z
    .array(
      z.strictObject({
        receipt: id,
        error: z.string().nullish().describe("Cut at 64 KB."),
        errorClass: z.enum(ERROR_CLASSES).default("transient"),
      }),
    )
    .max(LIMITS.batchMessages)
    .default([]),
});
export type SettleRequest = z.infer<typeof settleRequest>;

export const moveRequest = z.strictObject({ ids: z.array(id).min(1).max(LIMITS.selection) });
