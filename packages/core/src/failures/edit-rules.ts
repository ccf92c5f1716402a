import { Refusal } from "@respool/contracts";
import { packNumbers } from "../ids.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { spoolRoomBytes } from "../spool/admission.ts";
import type { FailureRecord } from "./failure-record.ts";
import type { Edit } from "./failure-store.ts";
import {
  needsAcknowledgement,
  unacknowledged,
  validateReplayAllowed,
  validateTarget,
} from "./replay-rules.ts";

export function revisionOf({ mark }: FailureRecord): string {
  return packNumbers([mark]);
}

export function validateEdit(
  failure: FailureRecord,
  target: QueueRecord,
  edit: Edit & { storedBytes: number },
  now: number,
): Refusal | null {
  // A failure keeps its id, so without this a second operator's edit would follow the first's unseen.
  if (edit.revision !== revisionOf(failure)) {
    return new Refusal(
      "changed-meanwhile",
      "This message has left Failed messages and come back since you read it, perhaps with another payload. Nothing was sent. Read it again first.",
    );
  }
  if (!edit.deliverStale && needsAcknowledgement(failure, target, now)) return unacknowledged();
  const { workspace } = target;
  if (edit.storedBytes > spoolRoomBytes(workspace)) {
    return new Refusal(
      "spool-full",
      `The edit is kept beside the original, and there is no room for it under the workspace's maxSpoolMb of ${workspace.settings.maxSpoolMb}. Nothing was sent. Consume or discard messages, or raise the quota.`,
    );
  }
  return validateTarget(target) ?? validateReplayAllowed(workspace);
}
