import { z } from "zod";
import { count, id, time } from "./fields.ts";
import { JOB_SKIPS } from "./reasons.ts";
import { toSource, WATCH_HINDRANCES } from "./watch.ts";

export const job = z.object({
  id,
  type: z.enum([
    "cause-replay",
    "discard",
    "purge",
    "log-replay",
    "trim",
    "import",
    "apply-expiry",
    "resubmit",
    "overflow-discard",
    "bring-back",
    "search-replay",
    "search-discard",
  ]),
  state: z.enum(["running", "done", "stopped", "cancelled"]),
  reason: z.string().nullable().describe("Why it stopped or was cancelled, as a sentence."),
  queue: z
    .string()
    .nullable()
    .describe("The queue that it fills, or takes from. Null if it has no single one."),
  causeId: id.nullable(),
  total: count.describe(
    "May drop as the job goes: a log replay begins with all that is logged in its range.",
  ),
  moved: count.describe("Sent to the queue and not taken back, deleted, or given a new deadline."),
  delivered: count,
  failedAgain: count,
  takenBack: count
    .optional()
    .describe("Returned from the queue to their causes, when the replay stopped or was cancelled."),
  skipped: count.describe("Left in place, being past their expiry or freshness, or as `skippedAs` says."),
  skippedAs: z
    .partialRecord(z.enum(JOB_SKIPS), count)
    .optional()
    .describe("For a resubmit or a search's replay: `skipped`, by reason."),
  waitingFor: z
    .object({
      what: z.enum(["pause", "queue-full", "replay-running", ...WATCH_HINDRANCES]),
      queue: z.string().nullable(),
    })
    .optional()
    .describe("What holds up a running resubmit or replay, if anything does."),
  toSource: toSource
    .optional()
    .describe("It sends to another broker, where `delivered` means only that a message has not come back."),
  notSent: z
    .string()
    .optional()
    .describe("Why a message last could not be sent to its origin in another broker."),
  newKeys: z.literal(true).optional().describe("The replay was asked for with new idempotency keys."),
  actor: z.string(),
  startedAt: time,
  endedAt: time.nullable(),
});
export type Job = z.infer<typeof job>;
