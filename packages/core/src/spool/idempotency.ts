import { createHash } from "node:crypto";
import { type Progress, progressOver, STEP_ROWS } from "@respool/store";
import { DAY_MS } from "../time.ts";
import type { Tx } from "../tx.ts";
import type { Confirm } from "./admission.ts";
import type { Publication } from "./message.ts";

const IDEMPOTENCY_MS = DAY_MS;

/** The target is part of it, so that two publishers who count from 1 do not swallow each other's messages. */
export function keyDigest(workspaceId: number, { to, idempotencyKey }: Publication): string | null {
  if (idempotencyKey === null) return null;
  const identity = JSON.stringify([workspaceId, "topic" in to ? [to.topic] : to.queue, idempotencyKey]);
  return createHash("sha256").update(identity).digest().toString("base64url", 0, 18);
}

export async function earlierConfirms(
  tx: Tx,
  digests: readonly string[],
  now: number,
): Promise<Map<string, Confirm>> {
  if (digests.length === 0) return new Map();
  const rows = await tx.db
    .selectFrom("idempotencyKeys")
    .selectAll()
    .where("digest", "in", tx.sql.oneOf(digests))
    .execute();
  const lapsed = rows.filter((row) => row.publishedAt <= now - IDEMPOTENCY_MS);
  await forget(tx, lapsed);
  const live = rows.filter((row) => !lapsed.includes(row));
  return new Map(
    live.map(({ digest, messageId, publishedAt, queues }) => [
      digest,
      { id: messageId, publishedAt, queues, placements: [], logged: false, lifetimeMs: null, repeated: true },
    ]),
  );
}

async function forget(tx: Tx, rows: readonly { digest: string }[]): Promise<void> {
  if (rows.length === 0) return;
  const digests = tx.sql.oneOf(rows.map((row) => row.digest));
  await tx.db.deleteFrom("idempotencyKeys").where("digest", "in", digests).execute();
}

export async function forgetKeys(tx: Tx, now: number): Promise<Progress> {
  const rows = await tx.db
    .selectFrom("idempotencyKeys")
    .select("digest")
    .where("publishedAt", "<=", now - IDEMPOTENCY_MS)
    .limit(STEP_ROWS)
    .execute();
  await forget(tx, rows);
  return progressOver(rows);
}
