import { kindOf, LIMITS, Refusal } from "@respool/contracts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { invalid } from "../refusal.ts";
import { validateOrigin } from "../sources/origin-queue.ts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";
import type { CauseRecord, Through } from "./failure-record.ts";

export function validateReplayAllowed(workspace: WorkspaceRecord): Refusal | null {
  if (!workspace.settings.paused) return null;
  return new Refusal(
    "paused",
    "The emergency pause is on, and stops every replay. Resume the workspace first.",
  );
}

export function unacknowledged(): Refusal {
  return new Refusal(
    "needs-acknowledgement",
    "These messages are past their expiry or freshness. To deliver them anyway, set deliverStale.",
  );
}

function validateBulkAction(cause: CauseRecord): Refusal | null {
  if (!cause.mixed) return null;
  return new Refusal(
    "mixed-group",
    "This group mixes unrelated errors. Replay or discard a selection of it instead.",
  );
}

export function validateTarget({ name, deleted }: QueueRecord): Refusal | null {
  if (!deleted) return null;
  return new Refusal(
    "queue-gone",
    `The queue ${JSON.stringify(name)} was deleted. Create it again, or name another in toQueue.`,
  );
}

/** For a test, and for a replay of the whole cause. */
export function validateReplay(
  cause: CauseRecord,
  target: QueueRecord,
  deliverStale: boolean,
): Refusal | null {
  if (target.deleted) return validateTarget(target);
  if (kindOf(cause.reason) === "needs-acknowledgement" && !deliverStale) return unacknowledged();
  return (
    validateBulkAction(cause) ??
    validateOrigin(cause.queue, target) ??
    validateReplayAllowed(target.workspace)
  );
}

export function replayRunning({ name }: QueueRecord): Refusal {
  return new Refusal(
    "replay-running",
    `The queue ${JSON.stringify(name)} is running a replay already. Wait until it ends, or cancel it.`,
  );
}

/** `left` is how many of the messages that the operator saw are still there. */
export function validateCount(
  seen: Through,
  left: number,
  confirmCount: number | null,
  thereWere: (count: number) => string,
): Refusal | null {
  const count = Math.max(seen.count, left);
  if (confirmCount === null && count > LIMITS.discardWithoutConfirming) {
    return invalid(
      "confirmCount",
      `is required to discard more than ${LIMITS.discardWithoutConfirming} messages`,
    );
  }
  if (confirmCount === null || (confirmCount >= left && confirmCount <= count)) return null;
  return new Refusal(
    "confirm-count",
    `confirmCount is ${confirmCount}, but ${thereWere(count)} at that mark. Nothing was discarded.`,
  );
}

export function validateDiscard(
  cause: CauseRecord,
  seen: Through,
  left: number,
  confirmCount: number | null,
): Refusal | null {
  return (
    validateCount(seen, left, confirmCount, (count) => `the cause had ${count} failures`) ??
    validateBulkAction(cause)
  );
}
