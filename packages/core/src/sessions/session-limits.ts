import { Refusal } from "@respool/contracts";

/** For each workspace. */
export const MOST_SESSIONS = { persistent: 10_000 };

/** How long the row of a session's deleted queue stays for the work that may still name it. */
export const DELETED_SESSION_QUEUE_KEPT_MS = 600_000;

/** To one more persistent session, beside those that a workspace has. */
export function validateSessionCount(persistent: number): Refusal | null {
  if (persistent < MOST_SESSIONS.persistent) return null;
  return new Refusal(
    "spool-full",
    `A workspace keeps at most ${MOST_SESSIONS.persistent} persistent sessions. Connect without one, or end one by connecting with its client id and a clean start.`,
  );
}
