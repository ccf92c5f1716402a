import { copyOf, type Entry } from "../delivery/entry.ts";
import type { FailureRecord } from "./failure-record.ts";
import { withEvent } from "./timeline.ts";

/** What an entry must remember, so that its job can make it the failure that it was. */
export function failureNote(failure: FailureRecord): string {
  const { queueId, reason, error, failedAt, keptFrom, enteredAt, deadlineAt, generation, lease } = failure;
  const note: Note = { queueId, reason, error, failedAt, keptFrom, enteredAt, deadlineAt, generation, lease };
  return JSON.stringify(note);
}

type Note = Pick<
  FailureRecord,
  | "queueId"
  | "reason"
  | "error"
  | "failedAt"
  | "keptFrom"
  | "enteredAt"
  | "deadlineAt"
  | "generation"
  | "lease"
>;

/** The failure that an entry was. Only its mark is new, or a discard confirmed while it was away would take it (G7). */
export function takenBack(
  entry: Entry & { wasFailure: string },
  place: Pick<FailureRecord, "workspaceId" | "mark">,
  now: number,
): FailureRecord {
  const note: Note = JSON.parse(entry.wasFailure);
  const { lease, generation, history } = entry;
  // One that was never handed out has only the replay's own line to lose.
  const past =
    lease === note.lease
      ? { history: history.slice(0, Math.max(history.lastIndexOf("\n"), 0)) }
      : { lease, generation, history: withEvent(history, { at: now, type: "taken-back" }) };
  return { ...copyOf(entry), ...note, ...past, ...place, causeId: entry.fromCauseId };
}

/** It was sent again since it failed, and a receiver may have acted on that without answering. */
export function wasSentSinceFailing({ history }: FailureRecord): boolean {
  return history.lastIndexOf('"type":"taken-back"') > history.lastIndexOf('"type":"failed"');
}
