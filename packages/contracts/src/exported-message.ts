import { z } from "zod";
import { text, time } from "./fields.ts";
import { publishOptions } from "./message.ts";
import { REASONS } from "./reasons.ts";
import { sourceType } from "./source.ts";

const mqttProperties = z.object({
  qos: z.literal([0, 1, 2]),
  clientId: text,
  retain: z.literal(true).optional(),
  payloadFormat: z.int().min(0).max(255).optional(),
  responseTopic: text.max(65_535).optional(),
  correlationBase64: z.base64().max(87_380).optional(),
});

const deadLetter = z.object({
  broker: sourceType,
  native: text.describe("The properties and typed headers, as that broker's connector wrote them."),
  reason: z.enum(REASONS),
  error: text.nullable(),
  origin: text.optional().describe("The queue that it failed in, if it names one."),
});

/** What an export holds beside the envelope, so that an import can make the same message of it (G5). */
export const exportedMessage = z.object({
  enteredAt: time.describe("When it last entered its queue. Expiry and freshness count from here."),
  headerPairs: z
    .array(z.tuple([text, text]))
    .optional()
    .describe("The headers in their order, where `headers` cannot hold that."),
  mode: publishOptions.shape.mode,
  partitionKey: publishOptions.shape.partitionKey,
  mqtt: mqttProperties.optional(),
  deadLetter: deadLetter.optional().describe("For a message that was drained from a source."),
  body: text.optional(),
  bodyBase64: z.base64().optional(),
});
export type ExportedMessage = z.infer<typeof exportedMessage>;
