import { z } from "zod";
import { count, id, pageQuery, singleLine, time, zonedTime } from "./fields.ts";

export const auditEntry = z.object({
  id,
  at: time,
  actor: z.string().describe("A user's or token's name, or `policy` for what the broker did by a setting."),
  action: z.enum([
    "workspace.create",
    "workspace.change",
    "workspace.pause",
    "workspace.resume",
    "queue.create",
    "queue.change",
    "queue.hold",
    "queue.release",
    "queue.delete",
    "queue.purge",
    "queue.test-output",
    "queue.apply-expiry",
    "queue.replay",
    "replay-log.create",
    "replay-log.change",
    "replay-log.delete",
    "replay-log.trim",
    "messages.displace",
    "messages.move",
    "messages.skip",
    "messages.drop",
    "cause.snooze",
    "cause.wake",
    "cause.test",
    "cause.replay",
    "cause.discard",
    "cause.bring-back",
    "cause.hand-over",
    "failures.replay",
    "failures.edit",
    "failures.discard",
    "failures.replay-matches",
    "failures.discard-matches",
    "failures.delete-old",
    "failures.overflow",
    "failures.export",
    "failures.import",
    "overflow.resubmit",
    "overflow.discard",
    "overflow.export",
    "overflow.delete-old",
    "job.cancel",
    "log-settings.change",
    "client.disconnect",
    "client-profile.create",
    "client-profile.change",
    "client-profile.delete",
    "source.create",
    "source.change",
    "source.delete",
    "source.test",
    "sent.replay",
    "sent.discard",
    "sent.delete-old",
    "webhook.create",
    "webhook.change",
    "webhook.delete",
    "webhook.test",
    "webhook.snooze",
    "webhook.wake",
    "user.create",
    "user.change-grants",
    "user.set-password",
    "user.restore",
    "user.delete",
    "token.create",
    "token.revoke",
  ]),
  target: z.string(),
  count: count.nullable().describe("How many messages. For a job it grows as the job goes on."),
});
export type AuditEntry = z.infer<typeof auditEntry>;

const ACTIONS_AND_KINDS = new Set(
  auditEntry.shape.action.options.flatMap((action) => [action.slice(0, action.indexOf(".")), action]),
);

export const auditQuery = pageQuery.extend({
  actor: singleLine(1_000).trim().optional().describe("Text in the actor's name, in any case."),
  action: z
    .enum([...ACTIONS_AND_KINDS])
    .optional()
    .describe("An action, or its kind: the part before the dot."),
  target: singleLine(1_000).trim().optional().describe("Text in the target, in any case."),
  from: zonedTime.optional().describe("At or after this time."),
  before: zonedTime.optional(),
});
export type AuditQuery = z.infer<typeof auditQuery>;

/** The actor of what the broker does because a setting says so. */
export const POLICY_ACTOR = "policy";
