import { MB, Refusal } from "@respool/contracts";
import { deadlineAt, lifetimeIn } from "../expiry/lifetime.ts";
import { replayRunning, validateReplayAllowed } from "../failures/replay-rules.ts";
import { overflowRoomBytes } from "../overflow/overflow-record.ts";
import { isRestoring, type QueueRecord } from "../queues/queue-record.ts";
import type { RoutedPublication } from "../spool/message.ts";
import { SubscriptionTree } from "../topics/subscription-tree.ts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";
import type { Logged } from "./log-rows.ts";

export function loggingOf(
  { replayLog }: WorkspaceRecord,
  routed: RoutedPublication,
): "logged" | "filtered-out" | "off" {
  if (!replayLog?.incoming || routed.publication.direct) return "off";
  return replayLog.topicFilterEnabled && !routed.matchesLogFilter ? "filtered-out" : "logged";
}

/** How many bytes the log has to give up, for its own quota or the workspace's. */
export function logExcessBytes({ replayLog, settings, counts }: WorkspaceRecord): number {
  const overOwn = counts.logBytes - (replayLog?.maxSpoolMb ?? Infinity) * MB;
  const overWorkspace = Math.min(counts.bytes - (settings.maxSpoolMb ?? Infinity) * MB, counts.logOnlyBytes);
  return Math.max(overOwn, overWorkspace, 0);
}

/** A queue is sent what its subscriptions match, and what was sent to it by name. */
export function replaySelector(
  { id: queueId, config }: QueueRecord,
  subscriptions: readonly string[],
): (logged: Logged) => boolean {
  const tree = new SubscriptionTree<true>().add(true, subscriptions, config.subscriptionSyntax);
  return ({ sentToQueueId, topic }) =>
    sentToQueueId === null ? tree.match(topic).has(true) : sentToQueueId === queueId;
}

/** G8: had it stayed in the queue since it was logged, it would be overdue by now. */
export function isStaleFor(queue: QueueRecord, logged: Logged, now: number): boolean {
  const clocks = { enteredAt: logged.loggedAt, lifetimeMs: lifetimeIn(queue, logged.ttlMs) };
  return (deadlineAt(clocks, queue.config.freshnessMs) ?? Infinity) <= now;
}

/** The waiting messages that a replay would move to Overflow. */
export interface Displaced {
  count: number;
  bytes: number;
}

export function canDisplace(workspace: WorkspaceRecord, displaced: Displaced): boolean {
  return (
    displaced.count === 0 ||
    (workspace.settings.overflow.enabled && displaced.bytes <= overflowRoomBytes(workspace))
  );
}

export function cannotDisplace(workspace: WorkspaceRecord, count: number): Refusal {
  const messages = count === 1 ? "1 waiting message" : `${count} waiting messages`;
  const why = workspace.settings.overflow.enabled ? "has no room for that" : "is switched off";
  return new Refusal(
    "cannot-displace",
    `The replay would move ${messages} to Overflow, which ${why}. Drain or purge the queue, or change Overflow's settings.`,
  );
}

export function validateLogReplay(queue: QueueRecord): Refusal | null {
  const { replayLog } = queue.workspace;
  if (!replayLog)
    return new Refusal(
      "no-replay-log",
      "This workspace has no replay log. Create one, and later messages can be replayed.",
    );
  if (!replayLog.outgoing)
    return new Refusal("outgoing-off", 'The replay log\'s "outgoing" is off. Turn it on to replay.');
  if (queue.config.partitions > 0) {
    return new Refusal(
      "partitioned",
      `The queue ${JSON.stringify(queue.name)} is partitioned, and cannot be replayed from the log.`,
    );
  }
  if (queue.replayJobId !== null || isRestoring(queue)) return replayRunning(queue);
  if (queue.purgeJobId !== null) {
    return new Refusal(
      "not-empty",
      `The queue ${JSON.stringify(queue.name)} is being purged. Wait until that has ended.`,
    );
  }
  return validateReplayAllowed(queue.workspace);
}
