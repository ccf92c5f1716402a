import { Refusal } from "@respool/contracts";
import { type Clocks, deadlineAt, lifetimeIn } from "../expiry/lifetime.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { spoolRoomBytes } from "../spool/admission.ts";
import { DAY_MS, isoTime } from "../time.ts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";
import type { ImportedMessage } from "./import-store.ts";

/** Twice the time that the HTTP server gives a request. */
export const UPLOAD_SILENCE_MS = 600_000;
export const IMPORT_REMEMBERED_MS: number = 30 * DAY_MS;

/** G8: the clocks go on from where they were, and what was stale stays so in a queue that is less strict. */
export function importedClocks(
  { enteredAt, expiresAt, stale, publication }: ImportedMessage,
  queue: QueueRecord,
  now: number,
): Clocks & { deadlineAt: number | null } {
  const kept = typeof expiresAt === "number" ? Math.max(expiresAt - enteredAt, 1) : null;
  const clocks = {
    enteredAt,
    lifetimeMs: expiresAt === undefined ? lifetimeIn(queue, publication.ttlMs) : kept,
  };
  const deadline = deadlineAt(clocks, queue.config.freshnessMs);
  return { ...clocks, deadlineAt: stale ? Math.min(deadline ?? now, now) : deadline };
}

export function validateImportSize(workspace: WorkspaceRecord, bytes: number): Refusal | null {
  if (bytes <= spoolRoomBytes(workspace)) return null;
  return new Refusal(
    "spool-full",
    `The workspace ${JSON.stringify(workspace.name)} has no room for ${bytes} more bytes under its maxSpoolMb of ${workspace.settings.maxSpoolMb}. Discard messages, or raise the quota.`,
  );
}

/** Retention would set the oldest failures aside, or delete them, to make room. */
export function validateImportCount({ name, config, counts }: QueueRecord, count: number): Refusal | null {
  const { maxMessages } = config.failureRetention;
  if (counts.failed + count <= maxMessages) return null;
  return new Refusal(
    "over-retention",
    `The queue ${JSON.stringify(name)} keeps ${maxMessages} failures, and would have ${counts.failed + count}. Raise its failureRetention.maxMessages.`,
  );
}

export function alreadyImported(at: number): Refusal {
  return new Refusal(
    "already-imported",
    `These messages were imported at ${isoTime(at)}. To have them twice, set again=true.`,
  );
}
