import { z } from "zod";
import { count, readOnly, singleLine, time } from "./fields.ts";
import { outputUrl, passwordInput } from "./outputs/common.ts";

export const sourceType = z.enum(["rabbitmq", "activemq"]);
export type SourceType = z.infer<typeof sourceType>;

const SCHEMES: Record<SourceType, string[]> = {
  rabbitmq: ["amqp", "amqps"],
  activemq: ["stomp", "stomp+ssl"],
};

const url = outputUrl(
  Object.values(SCHEMES).flat(),
  ({ protocol, username, password, pathname, search, hash }) => {
    if (username || password) return "must not hold a user name or password: they have fields of their own";
    if (protocol.startsWith("stomp"))
      return pathname.length > 1 || search || hash ? "must end after the host and port" : null;
    const isOneName = /^(\/([^/%]|%[0-9a-f]{2})*)?$/i.test(pathname);
    return isOneName && !search && !hash
      ? null
      : "must end after the virtual host, in which / is written %2F";
  },
);

/** AMQP's limit for the name of a queue or a header. */
export const foreignName = singleLine(255);

export const LONGEST_WATCH_MS = 3_600_000;

const visible = {
  type: sourceType,
  url,
  username: singleLine(1_024).nullable().default(null),
  queue: foreignName.describe("The dead-letter queue."),
  errorHeader: foreignName.nullable().default(null).describe("Read before the well-known headers."),
  originHeader: foreignName.nullable().default(null).describe("Read before the well-known headers."),
  draining: z.boolean().default(true).describe("Off leaves the dead-letter queue alone. Replays still work."),
  watchMs: z
    .int()
    .min(0)
    .max(LONGEST_WATCH_MS)
    .default(10_000)
    .describe("How long a test or a replay waits for a message to come back before it counts as delivered."),
  keepSentDays: z
    .number()
    .positive()
    .max(36_500)
    .default(7)
    .describe("How long the copy of a replayed message is kept after its watch."),
};

export const sourceInput = z
  .strictObject({
    ...visible,
    ...passwordInput,
    name: readOnly,
    status: readOnly,
    taken: readOnly,
    lastTakenAt: readOnly,
    watchNowMs: readOnly,
    cameBackLate: readOnly,
  })
  .check(({ value, issues }) => {
    const schemes = SCHEMES[value.type];
    if (schemes.includes(URL.parse(value.url)?.protocol.slice(0, -1) ?? "")) return;
    const message = `must start with ${schemes.map((scheme) => `${scheme}://`).join(" or ")} for this type`;
    issues.push({ code: "custom", path: ["url"], message, input: value.url });
  });
export type SourceInput = z.infer<typeof sourceInput>;

const leftMessages = z.object({
  count: count.describe(
    "Messages that stay in the other broker, as they could not be sent back as they are.",
  ),
  reasons: z
    .array(z.object({ count, reason: z.string().describe('Completes "N messages …".') }))
    .describe("The commonest first."),
});
export type LeftMessages = z.infer<typeof leftMessages>;

export const source = z.object({
  name: z.string(),
  ...visible,
  hasPassword: z.boolean(),
  status: z.object({
    state: z
      .enum(["connecting", "draining", "down", "no-room", "off"])
      .describe("`no-room`: the spool or the disk is full, and the rest stays in the other broker."),
    since: time,
    error: z.string().nullable(),
    left: leftMessages.optional().describe("Absent while Respool leaves nothing in the dead-letter queue."),
  }),
  taken: count.describe("Messages drained so far."),
  lastTakenAt: time.nullable(),
  watchNowMs: count.describe("`watchMs`, grown to fit the slowest return since that was last changed."),
  cameBackLate: count.describe("Messages that came back after their watch had ended."),
});
export type Source = z.infer<typeof source>;

export const sourceTest = z.object({
  error: z.string().nullable().describe("Null if Respool could sign in and may read the queue."),
  waiting: count.nullable().describe("Messages in the dead-letter queue, where the broker says."),
});
export type SourceTest = z.infer<typeof sourceTest>;
