import { z } from "zod";
import { replayTarget } from "./cause.ts";
import { count, id, pageQuery, readOnly, sizeMb, time, zonedTime } from "./fields.ts";
import { LIMITS } from "./limits.ts";
import { preview } from "./message.ts";
import { subscription } from "./queue.ts";

export const replayLogSettings = z.strictObject({
  maxSpoolMb: sizeMb.default(1_024).describe("Past this size the oldest messages go."),
  incoming: z.boolean().default(true).describe("Whether messages are logged."),
  outgoing: z.boolean().default(true).describe("Whether they can be replayed. Off fails running replays."),
  topicFilterEnabled: z.boolean().default(false).describe("Log only what matches `subscriptions`."),
});
export type ReplayLogSettings = z.infer<typeof replayLogSettings>;

export const replayLogInput = replayLogSettings.extend({
  subscriptions: z.array(subscription).max(LIMITS.subscriptionsPerQueue).default([]),
  stats: readOnly,
  totals: readOnly,
});
export type ReplayLogInput = z.infer<typeof replayLogInput>;

export const replayLog = z.object({
  ...replayLogSettings.shape,
  subscriptions: z.array(z.string()),
  stats: z.object({ messages: count, bytes: count, oldestAt: time.nullable(), newestAt: time.nullable() }),
  totals: z.object({ logged: count, filteredOut: count, trimmed: count, replayed: count }),
});
export type ReplayLog = z.infer<typeof replayLog>;

export const loggedMessage = z.object({ id, topic: z.string(), loggedAt: time, size: count, preview });
export type LoggedMessage = z.infer<typeof loggedMessage>;

export const loggedMessagesQuery = pageQuery.extend({
  from: zonedTime.optional().describe("Begin with the first message logged at this time or later."),
});
export type LoggedMessagesQuery = z.infer<typeof loggedMessagesQuery>;

export const logHistogram = z.object({
  stepMs: count,
  buckets: z
    .array(z.object({ from: time, messages: count, bytes: count }))
    .describe("None for an empty log."),
});
export type LogHistogram = z.infer<typeof logHistogram>;

export const trimRequest = z
  .strictObject({
    before: zonedTime.optional().describe("Remove what was logged before this time."),
    all: z.literal(true).optional(),
    through: id.optional().describe("The preview's `through`: what was logged since then stays."),
  })
  .refine(({ before, all }) => (before === undefined) !== (all === undefined), "needs either before or all");
export type TrimRequest = z.infer<typeof trimRequest>;

export const trimPreview = z.object({
  messages: count,
  bytes: count,
  breaks: z.array(z.string()).describe("The queues whose running replay has yet to read some of them."),
  through: id,
});
export type TrimPreview = z.infer<typeof trimPreview>;

const { deliverStale } = replayTarget.shape;

export const logReplayRequest = z.discriminatedUnion(
  "from",
  [
    z.strictObject({ from: z.literal("beginning"), deliverStale }),
    z.strictObject({ from: z.literal("time"), time: zonedTime.describe("Equal or newer."), deliverStale }),
    z.strictObject({ from: z.literal("after-id"), id, deliverStale }),
  ],
  {
    error: (issue) =>
      issue.code === "invalid_union" ? 'must be "beginning", "time" or "after-id"' : undefined,
  },
);
export type LogReplayRequest = z.infer<typeof logReplayRequest>;

export const logReplayPreview = z.object({
  willArrive: count,
  first: loggedMessage.nullable().describe("The first that will arrive."),
  stale: count.describe("Past their expiry or freshness. Among `willArrive` only with `deliverStale`."),
  willDisplace: count.describe("Waiting messages that the replay will not bring back. They go to Overflow."),
  overflowHasRoom: z.boolean().describe("Without room for those, the replay is refused."),
  startsAtOldest: z.boolean().describe("The time lies before the oldest logged message."),
});
export type LogReplayPreview = z.infer<typeof logReplayPreview>;
