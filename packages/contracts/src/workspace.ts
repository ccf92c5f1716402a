import { z } from "zod";
import { CHANGE_KINDS } from "./choices.ts";
import { count, durationMs, id, name, readOnly, sizeMb, time } from "./fields.ts";
import { EVERY_WORKSPACE, GRANTS } from "./grants.ts";

export const DEFAULT_WORKSPACE = "default";

export const workspaceName = name.refine(
  (value) => value !== EVERY_WORKSPACE && value !== "__proto__",
  `must not be "${EVERY_WORKSPACE}" or "__proto__"`,
);

export const expiryPolicy = z.strictObject({
  defaultTtlMs: durationMs.default(0).describe("The TTL of a message that brings none. 0 means none."),
  ttlCeilingMs: durationMs.default(0).describe("No TTL is longer than this. 0 means no ceiling."),
});
export type ExpiryPolicy = z.infer<typeof expiryPolicy>;

export const workspaceSettings = z.strictObject({
  paused: z.boolean().default(false).describe("The emergency pause: no delivery and no replay."),
  maxSpoolMb: sizeMb.nullable().default(null).describe("The quota for all bodies, each counted once."),
  expiry: expiryPolicy.prefault({}),
  overflow: z
    .strictObject({
      enabled: z.boolean().default(true),
      maxSpoolMb: sizeMb.default(1_024),
      days: z.number().positive().max(36_500).default(30),
    })
    .prefault({}),
});
export type WorkspaceSettings = z.infer<typeof workspaceSettings>;

export const workspaceInput = workspaceSettings.extend({
  name: readOnly,
  pausedAt: readOnly,
  hasReplayLog: readOnly,
  grants: readOnly,
  stats: readOnly,
});
export type WorkspaceInput = z.infer<typeof workspaceInput>;

export const workspaceSummary = z.object({
  name: z.string(),
  grants: z.array(z.enum(GRANTS)).describe("What the caller may do here."),
});
export type WorkspaceSummary = z.infer<typeof workspaceSummary>;

export const workspace = z.object({
  ...workspaceSummary.shape,
  ...workspaceSettings.shape,
  pausedAt: time.nullable(),
  hasReplayLog: z.boolean(),
  stats: z.object({
    queues: count,
    waiting: count,
    inFlight: count,
    failed: count,
    failedInOverflow: count.describe("How many more failures there are in Overflow."),
    overflow: count,
    bytes: count.describe("The spool: all bodies, each counted once."),
    queuedBytes: count,
    failedBytes: count,
    overflowBytes: count.describe("Each message counts once, however many copies of it are there."),
    logBytes: count,
    logOnlyBytes: count.describe(
      "The part of the spool that only the replay log keeps, and gives up for new messages.",
    ),
    published: count,
    unrouted: count.describe("Confirmed messages that reached no queue."),
  }),
});
export type Workspace = z.infer<typeof workspace>;

export const workspaceChanges = z.object({
  revision: id,
  changed: z
    .object({
      kinds: z.array(z.enum(CHANGE_KINDS)).describe("A change of `settings` may affect anything."),
      queues: z.array(z.string()).describe("The names of the queues that changed."),
    })
    .optional()
    .describe("What changed since `after`. If the revision is new and this is absent, anything may have."),
});
export type WorkspaceChanges = z.infer<typeof workspaceChanges>;
