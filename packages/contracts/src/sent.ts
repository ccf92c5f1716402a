import { z } from "zod";
import { pacedReplay } from "./cause.ts";
import { count, id, name, pageOf, pageQuery, time } from "./fields.ts";
import { LIMITS } from "./limits.ts";
import { preview } from "./message.ts";

export const sentCopy = z.object({
  id: id.describe("The id that it had as a failure, and has again if it comes back."),
  messageId: id,
  queue: z.string(),
  source: z.string(),
  origin: z.string().nullable().describe("The other broker's queue that it went to, if known."),
  causeId: id.nullable().describe("The cause that it was replayed from."),
  jobId: id.nullable(),
  sentAt: time,
  keptUntil: time.nullable().describe("Null while it is watched: its days start when the watch ends."),
  size: count,
  preview,
});
export type SentCopy = z.infer<typeof sentCopy>;

const filter = {
  source: name.optional(),
  queue: name.optional(),
  cause: id.optional(),
  job: id.optional(),
};

export const sentQuery = pageQuery.extend(filter);
export type SentQuery = z.infer<typeof sentQuery>;

export const sentPage = pageOf(sentCopy).extend({
  total: count.describe("The copies that the filters keep."),
  bytes: count.describe("What they take of the spool."),
  through: id.describe("Marks the newest of them."),
});
export type SentPage = z.infer<typeof sentPage>;

const ids = z.array(id).min(1).max(LIMITS.selection);
const deliverStale = z.boolean().default(false).describe("Also send what is past its expiry or freshness.");

export const sendAgainRequest = z.strictObject({ ids, deliverStale });
export type SendAgainRequest = z.infer<typeof sendAgainRequest>;

export const sendAllAgainRequest = pacedReplay.pick({ perSecond: true, stopAfterFailures: true }).extend({
  ...filter,
  through: id.describe("The list's `through` as it was seen."),
  deliverStale,
});
export type SendAllAgainRequest = z.infer<typeof sendAllAgainRequest>;

export const sentDiscardRequest = z.strictObject({
  ...filter,
  ids: ids.optional(),
  through: id.optional().describe("The list's `through` as it was seen. Needed without `ids`."),
  cursor: id.optional().describe("The `nextCursor` of the call before."),
  confirmCount: count.optional().describe("The `total` shown with that mark. Needed over 100."),
});
export type SentDiscardRequest = z.infer<typeof sentDiscardRequest>;
export type SentScopeRequest = Omit<SentDiscardRequest, "confirmCount">;

export const sentResult = z.object({
  done: count,
  skippedAs: z
    .partialRecord(z.enum(["not-found", "watched", "stale", "queue-gone"]), count)
    .describe(
      "`watched`: it may still be in the origin. `queue-gone`: its queue no longer sends to a source.",
    ),
  nextCursor: z
    .string()
    .nullable()
    .describe("A discard takes up to 1,000. Send this as `cursor` for the rest."),
});
export type SentResult = z.infer<typeof sentResult>;
