import type { AuditEntry } from "@respool/contracts";

type Action = AuditEntry["action"];

const ACTIONS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    "workspace.create": "Workspace created",
    "workspace.change": "Workspace settings changed",
    "workspace.pause": "Emergency pause switched on",
    "workspace.resume": "Emergency pause lifted",
    "queue.create": "Queue created",
    "queue.change": "Queue settings changed",
    "queue.hold": "Delivery held",
    "queue.release": "Delivery released",
    "queue.delete": "Queue deleted",
    "queue.purge": "Queue purged",
    "queue.test-output": "Output tested",
    "queue.apply-expiry": "Expiry applied to waiting messages",
    "queue.replay": "Log replay started",
    "replay-log.create": "Replay log created",
    "replay-log.change": "Replay log settings changed",
    "replay-log.delete": "Replay log deleted",
    "replay-log.trim": "Replay log trimmed",
    "messages.displace": "Messages displaced by a log replay",
    "messages.move": "Messages moved to Failed messages",
    "messages.skip": "Message skipped",
    "messages.drop": "Messages dropped",
    "cause.snooze": "Cause’s alerts snoozed",
    "cause.wake": "Cause’s snooze ended",
    "cause.test": "Cause tested with one message",
    "cause.replay": "Cause replayed",
    "cause.discard": "Cause discarded",
    "cause.bring-back": "Failures brought back from Overflow",
    "cause.hand-over": "Cause’s owner or note changed",
    "failures.edit": "Failed message edited and replayed",
    "failures.replay": "Failed messages replayed",
    "failures.discard": "Failed messages discarded",
    "failures.replay-matches": "Matches of a search replayed",
    "failures.discard-matches": "Matches of a search discarded",
    "failures.delete-old": "Old failed messages deleted",
    "failures.overflow": "Failed messages moved to Overflow",
    "failures.export": "Failed messages exported",
    "failures.import": "Messages imported as failures",
    "overflow.resubmit": "Messages resubmitted from Overflow",
    "overflow.discard": "Messages discarded from Overflow",
    "overflow.export": "Messages exported from Overflow",
    "overflow.delete-old": "Old messages deleted from Overflow",
    "job.cancel": "Job cancelled",
    "log-settings.change": "Log settings changed",
    "client.disconnect": "Client disconnected",
    "client-profile.create": "Client profile created",
    "client-profile.change": "Client profile changed",
    "client-profile.delete": "Client profile deleted",
    "source.create": "Source attached",
    "source.change": "Source changed",
    "source.delete": "Source detached",
    "source.test": "Source’s connection tested",
    "sent.replay": "Sent copies sent again",
    "sent.discard": "Sent copies discarded",
    "sent.delete-old": "Old sent copies deleted",
    "webhook.create": "Webhook created",
    "webhook.change": "Webhook changed",
    "webhook.delete": "Webhook deleted",
    "webhook.test": "Test alert sent",
    "webhook.snooze": "Webhook snoozed",
    "webhook.wake": "Webhook’s snooze ended",
    "user.create": "User created",
    "user.change-grants": "User’s grants changed",
    "user.set-password": "Password set",
    "user.restore": "Administrator’s access restored",
    "user.delete": "User deleted",
    "token.create": "Token created",
    "token.revoke": "Token revoked",
  } satisfies Record<Action, string>),
);

const KINDS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    workspace: "The workspace",
    queue: "Queues",
    "replay-log": "The replay log",
    messages: "Waiting messages",
    cause: "Causes",
    failures: "Failed messages",
    overflow: "Overflow",
    job: "Jobs",
    "log-settings": "Log settings",
    client: "Clients",
    "client-profile": "Client profiles",
    source: "Sources",
    sent: "Sent copies",
    webhook: "Webhooks",
    user: "Users",
    token: "Tokens",
  }),
);

interface Option {
  value: string;
  label: string;
}

export function actionWords(action: string): string {
  return ACTIONS.get(action) ?? action;
}

export function kindOf(action: string): string {
  return action.replace(/\..*/, "");
}

export const KIND_OPTIONS: readonly Option[] = [...KINDS].map(([value, label]) => ({ value, label }));

/** The actions of one kind, or of all. */
export function actionOptions(kind: string | undefined): Option[] {
  return [...ACTIONS]
    .filter(([action]) => kind === undefined || kindOf(action) === kind)
    .map(([value, label]) => ({ value, label }));
}
