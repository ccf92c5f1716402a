import { probedAtOnce } from "../delivery/output-health.ts";
import { insertEntries } from "../delivery/queue-entries.ts";
import { groupBy } from "../group-by.ts";
import type { Removal } from "../logs/events.ts";
import { takeOverflowed } from "../overflow/overflowed-failures.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { releaseMessages } from "../spool/stored-messages.ts";
import type { Tx } from "../tx.ts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";
import { countFailure } from "./count-failure.ts";
import type { FailureRecord } from "./failure-record.ts";
import { type Replaying, replayedEntries } from "./replay-rules.ts";

/** Takes failures out of their queue and cause. The caller gives each a new place. */
export async function takeFailures(tx: Tx, all: readonly FailureRecord[]): Promise<void> {
  await takeOverflowed(
    tx,
    all.filter(({ inOverflow }) => inOverflow),
  );
  const failures = all.filter(({ inOverflow }) => !inOverflow);
  await tx.deleteRows("failures", failures);
  for (const [queueId, own] of groupBy(failures, (failure) => failure.queueId)) {
    const queue = await tx.queues.get(queueId);
    for (const failure of own) countFailure(queue, failure, -1);
    for (const [causeId, same] of groupBy(own, (failure) => failure.causeId)) {
      if (causeId === null) continue;
      const cause = await tx.causes.get(causeId);
      cause.count -= same.length;
      if (cause.count === 0) queue.counts.causes -= 1;
    }
  }
}

export async function deleteFailures(
  tx: Tx,
  workspace: WorkspaceRecord,
  failures: readonly FailureRecord[],
  removal: Removal,
  now: number,
): Promise<void> {
  for (const [queueId, own] of groupBy(failures, (failure) => failure.queueId))
    tx.emitEach(await tx.queues.get(queueId), own, removal, now);
  await takeFailures(tx, failures);
  await releaseMessages(tx, workspace, failures);
  for (const causeId of new Set(failures.map((failure) => failure.causeId))) {
    const cause = causeId === null ? null : await tx.causes.get(causeId);
    // An error may quote its message, and an empty cause can still be read.
    if (cause && cause.count + cause.overflow === 0) cause.sampleError = null;
  }
}

export async function replayFailures(
  tx: Tx,
  failures: readonly FailureRecord[],
  target: QueueRecord,
  replay: Replaying,
  { probe }: { probe: boolean },
): Promise<void> {
  const mark = await tx.newId();
  const entries = replayedEntries(failures, target, { ...replay, mark });
  await takeFailures(tx, failures);
  await insertEntries(tx, entries);
  tx.emitEach(target, entries, { event: "replayed", from: "failures", by: replay.actor }, replay.now);
  if (probe && entries[0]) target.health = probedAtOnce(target.health, entries[0].position);
}
