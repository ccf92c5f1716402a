import { z } from "zod";
import { count, id, readOnly, text, time, zonedTime } from "./fields.ts";

const alertKind = z.enum(["new-cause", "growing-cause", "output-down", "filling"]);
export type AlertKind = z.infer<typeof alertKind>;

const format = z.enum(["json", "slack"]);

const url = text.max(4_096).refine((value) => {
  const parsed = URL.parse(value);
  return /^https?:$/.test(parsed?.protocol ?? "") && !parsed?.username && !parsed?.password;
}, "must be a URL that starts with http:// or https://, and has no user name or password");

export const webhookInput = z.strictObject({
  url: url.optional().describe("Write-only. Kept when omitted."),
  format: format.default("json"),
  kinds: z.array(alertKind).min(1).default(alertKind.options).describe("What it is told of."),
  wording: z
    .boolean()
    .optional()
    .describe(
      "Whether alerts give an error's wording, which can hold personal data, besides its code. Off for a new webhook, and kept when omitted.",
    ),
  name: readOnly,
  host: readOnly,
  snoozedUntil: readOnly,
  waiting: readOnly,
  givenUp: readOnly,
  last: readOnly,
});
export type WebhookInput = z.infer<typeof webhookInput>;

export const webhookResult = z.object({
  at: time,
  title: z.string(),
  error: z.string().nullable().describe("Null if the alert was delivered."),
});
export type WebhookResult = z.infer<typeof webhookResult>;

export const webhook = z.object({
  name: z.string(),
  host: z.string(),
  format,
  kinds: z.array(alertKind),
  wording: z.boolean(),
  snoozedUntil: time.nullable(),
  waiting: count.describe("Alerts that are yet to be delivered."),
  givenUp: count.describe("Alerts that never were."),
  last: webhookResult.nullable(),
});
export type Webhook = z.infer<typeof webhook>;

export const alertSettings = z.object({
  webhooks: z.array(webhook),
  snoozedCauses: z.array(z.object({ id, queue: z.string(), template: z.string(), until: time })),
});
export type AlertSettings = z.infer<typeof alertSettings>;

export const snoozeRequest = z.strictObject({
  until: zonedTime.optional().describe("An hour from now when not given."),
});
export type SnoozeRequest = z.infer<typeof snoozeRequest>;
