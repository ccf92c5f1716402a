import { z } from "zod";
import { durationMs, readOnly, singleLine, time } from "../fields.ts";
import { LIMITS } from "../limits.ts";

export function outputUrl(schemes: string[], faultOf: (url: URL) => string | null): z.ZodString {
  return z
    .string()
    .max(4_096)
    .check((context) => {
      const url = URL.parse(context.value);
      const message =
        url?.hostname && schemes.includes(url.protocol.slice(0, -1))
          ? faultOf(url)
          : `must be a URL that starts with ${schemes.map((scheme) => `${scheme}://`).join(" or ")}`;
      if (message) context.issues.push({ code: "custom", message, input: context.value });
    });
}

const tuning = {
  timeoutMs: z.int().min(1).max(3_600_000).default(10_000),
  concurrency: z.int().min(1).max(1_000).default(16),
  perSecond: z
    .number()
    .min(0.001)
    .max(1_000_000)
    .nullable()
    .default(null)
    .describe("The most messages to send in a second, from all nodes together. Null is no limit."),
  downAfter: z.int().min(1).default(20).describe("This many bad answers in a row make the output down."),
  giveUpAfterMs: durationMs.min(1).default(86_400_000),
};

export const commonInput = {
  ...tuning,
  name: singleLine(LIMITS.nameBytes).nullish().describe("The URL's host, or the table, when not given."),
  down: readOnly,
  slowed: readOnly,
};

export const passwordInput = {
  password: singleLine(8_192).nullish().describe("Write-only. Kept when omitted, cleared by null."),
  hasPassword: readOnly,
};

export const commonView = {
  ...tuning,
  name: z.string(),
  down: z
    .object({
      since: time,
      error: z.string(),
      nextProbeAt: time,
      givesUpAt: time.nullable().describe("When the first message fails. Null while delivery is held."),
    })
    .nullable(),
  slowed: z
    .object({
      since: time,
      error: z.string(),
      perSecond: z.number().describe("The rate that it keeps to at present."),
      resumesAt: time.nullable().describe("While it waits as the destination asked."),
    })
    .nullable()
    .describe("The destination has asked for less in the last minute."),
};
