import type { Refusal } from "@respool/contracts";
import { ENTRY_STATE, IDLE, type Progress, progressOver, STEP_ROWS } from "@respool/store";
import { recordPolicy } from "../audit/record-action.ts";
import type { Entry } from "../delivery/entry.ts";
import { takeEntries } from "../delivery/leave-queue.ts";
import { changeEntries, WAITING } from "../delivery/queue-entries.ts";
import { setAside } from "../overflow/set-aside.ts";
import { isRestoring, type QueueRecord } from "../queues/queue-record.ts";
import type { Tx } from "../tx.ts";
import { HIDING_COLUMNS, unhide } from "./end-replay.ts";
import { type Logged, loggedOf } from "./log-rows.ts";
import { canDisplace, cannotDisplace, type Displaced } from "./log-rules.ts";

/** The entries whose messages a replay would not bring back. */
export async function notReplayed(
  tx: Tx,
  entries: readonly Entry[],
  takes: (logged: Logged) => boolean,
): Promise<Entry[]> {
  const logged = await loggedOf(tx, entries);
  return entries.filter((entry) => {
    const row = logged(entry);
    return row === null || !takes(row);
  });
}

export function sizeOf(entries: readonly Entry[]): Displaced {
  return { count: entries.length, bytes: entries.reduce((sum, { size }) => sum + size, 0) };
}

/**
 * Clears some of what waited before a log replay out of its way. What it will bring back is hidden, and
 * the rest goes to Overflow. A message in flight is left to its consumer.
 */
export async function clearForReplay(
  tx: Tx,
  queue: QueueRecord,
  replay: { mark: number; takes: (logged: Logged) => boolean },
  now: number,
): Promise<Progress | Refusal> {
  const earlier = await tx.db
    .selectFrom("entries")
    .selectAll()
    .where("queueId", "=", queue.id)
    .where("state", "in", WAITING)
    .where("position", "<=", replay.mark)
    .where("mark", "<=", replay.mark)
    .limit(STEP_ROWS)
    .execute();
  const displaced = await notReplayed(tx, earlier, replay.takes);
  if (!canDisplace(queue.workspace, sizeOf(displaced)))
    return cannotDisplace(queue.workspace, displaced.length);

  const error = "A replay from the log moved it to Overflow.";
  await takeEntries(
    tx,
    queue,
    displaced.map((entry) => ({ entry, how: "removed", error })),
    now,
  );
  await setAside(tx, displaced, "displaced", now);
  await recordPolicy(tx, queue.workspace.id, now, {
    action: "messages.displace",
    target: queue.name,
    count: displaced.length,
  });
  // Without a deadline, so that the expiry sweep need not step over it again and again.
  const hide = (before: Entry): Entry => ({
    ...before,
    state: ENTRY_STATE.hidden,
    dueAt: null,
    deadlineAt: null,
  });
  await changeEntries(
    tx,
    queue,
    earlier.filter((entry) => !displaced.includes(entry)).map((before) => ({ before, after: hide(before) })),
    HIDING_COLUMNS,
  );
  return progressOver(earlier);
}

/** Puts back some of the messages that a log replay, now ended, had hidden. */
export async function restoreHidden(tx: Tx): Promise<Progress> {
  const rows = await tx.db.selectFrom("queues").selectAll().where("hidden", ">", 0).execute();
  const queue = (await tx.queues.adoptAll(rows)).find(isRestoring);
  if (!queue) return IDLE;
  return { done: await unhide(tx, queue), more: true };
}
