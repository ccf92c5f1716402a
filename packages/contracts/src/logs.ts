import { z } from "zod";
import { LOG_LEVELS, LOG_TARGETS } from "./choices.ts";
import { count, id, name, pageOf, pageQuery, readOnly, time } from "./fields.ts";

export const serverProcess = z
  .object({
    id: id.describe("The node's. It changes with each start."),
    node: z.string().describe("Its name."),
    pid: z.int(),
    startedAt: time,
  })
  .describe("The process that answered. It reports on itself alone.");
export type ServerProcess = z.infer<typeof serverProcess>;

export const nodeQuery = z.strictObject({
  node: id
    .optional()
    .describe("The id or name of the node to ask. Without it, the one that gets the request answers."),
});
export const nodePageQuery = pageQuery.extend(nodeQuery.shape);
export type NodePageQuery = z.infer<typeof nodePageQuery>;

export const nodeList = pageOf(
  z.object({
    ...serverProcess.shape,
    version: z.string(),
    state: z
      .enum(["up", "silent"])
      .describe("A silent one has missed heartbeats, and will be given up unless it speaks."),
  }),
).extend({ answeredBy: id, store: z.enum(["sqlite", "postgresql"]) });
export type NodeList = z.infer<typeof nodeList>;

export const logEvent = z.object({
  id,
  at: time,
  level: z.enum(["debug", "info", "warn"]),
  event: z.enum([
    "published",
    "repeated",
    "refused",
    "no-subscriber",
    "sent",
    "delivered",
    "put-back",
    "attempt-failed",
    "failed",
    "replayed",
    "overflowed",
    "brought-back",
    "taken-back",
    "edited",
    "removed",
    "trimmed",
    "output-down",
    "output-up",
    "connected",
    "disconnected",
    "action",
    "job-ended",
  ]),
  messageId: id.nullable(),
  queue: z.string().nullable(),
  text: z.string().describe("What happened, in a sentence or two."),
});
export type LogEvent = z.infer<typeof logEvent>;

export const eventQuery = nodePageQuery.extend({
  messageId: id.optional(),
  queue: name.optional(),
  level: logEvent.shape.level.optional().describe("The least that is listed."),
});
export type EventQuery = z.infer<typeof eventQuery>;

export const eventPage = pageOf(logEvent).extend({ process: serverProcess, enabled: z.boolean() });
export type EventPage = z.infer<typeof eventPage>;

const taskReport = z.object({
  lastRunAt: time.nullable(),
  lastRunMs: count,
  lastError: z.object({ at: time, text: z.string() }).nullable(),
});

export const deliveryTask = taskReport.extend({
  queue: z.string(),
  output: z.string().nullable().describe("Null when consumers read the queue."),
  state: z
    .enum(["running", "waiting", "held", "down", "failing"])
    .describe(
      "`held` by a switch or the pause; its output is `down`; its last run ended in a fault: `failing`.",
    ),
  done: count.describe("The messages that it has sent, each attempt counted."),
});
export type DeliveryTask = z.infer<typeof deliveryTask>;

export const deliveryTaskPage = pageOf(deliveryTask).extend({ process: serverProcess });
export type DeliveryTaskPage = z.infer<typeof deliveryTaskPage>;

export const syncTask = taskReport.extend({
  name: z.string(),
  state: z.enum(["running", "waiting", "failing"]),
  done: count
    .nullable()
    .describe(
      "It works for all workspaces, so this and `lastError` are null unless the caller may read all.",
    ),
  unit: z.string().describe("What `done` counts, in the plural."),
});
export type SyncTask = z.infer<typeof syncTask>;

export const syncTaskPage = pageOf(syncTask).extend({ process: serverProcess });
export type SyncTaskPage = z.infer<typeof syncTaskPage>;

export const logSettings = z.strictObject({
  level: z.enum(LOG_LEVELS).default("info").describe("The least that the general log takes."),
  generalLog: z.enum(LOG_TARGETS).default("file"),
  messageAudit: z.enum(LOG_TARGETS).default("file"),
  messageAuditBodies: z
    .boolean()
    .default(false)
    .describe("Whether the message audit log holds bodies and the values of headers."),
  eventLog: z.boolean().default(true),
});
export type LogSettings = z.infer<typeof logSettings>;

export const logSettingsInput = logSettings.extend({ status: readOnly, process: readOnly });

export const logStatus = z.object({
  file: z.string().describe("Within the data folder."),
  maxMb: z.number().describe("What it may take with its rotated files."),
  problem: z.string().nullable().describe("Why it cannot be written now."),
  lostLines: count.describe("Since the process started."),
});
export type LogStatus = z.infer<typeof logStatus>;

export const logs = z.object({
  ...logSettings.required().shape,
  status: z.object({ generalLog: logStatus, messageAudit: logStatus }),
  process: serverProcess,
});
export type Logs = z.infer<typeof logs>;
