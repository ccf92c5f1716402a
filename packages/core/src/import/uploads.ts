import { Refusal } from "@respool/contracts";
import type { Engine } from "@respool/store";
import { IDLE, type Progress } from "@respool/store";
import type { Tx } from "../tx.ts";
import { UPLOAD_SILENCE_MS } from "./import-rules.ts";
import type { Staged } from "./import-store.ts";
import { deleteStaged, nextStagedIds, stagedRow } from "./staged-rows.ts";

/** As `sweepAt`: some of its rows may be gone, so it can never be committed. */
const ABANDONED = 0;

export function validateDiskUse(engine: Engine, bytes: number): Refusal | null {
  if (engine.hasRoomFor(bytes)) return null;
  return new Refusal("disk-full", "The server's disk is nearly full. Free some space.");
}

export async function validateUpload(tx: Tx, id: number): Promise<Refusal | null> {
  const upload = await tx.db.selectFrom("imports").select("sweepAt").where("id", "=", id).executeTakeFirst();
  if (upload && upload.sweepAt !== ABANDONED) return null;
  return new Refusal("invalid", "The upload stalled for too long. Try again.");
}

export async function beginUpload(tx: Tx, workspaceId: number, now: number): Promise<number> {
  const id = await tx.newId();
  await tx.sql.insertMany("imports", [
    { id, workspaceId, at: now, sweepAt: now + UPLOAD_SILENCE_MS, jobId: null, digest: null, bytes: 0 },
  ]);
  return id;
}

export async function stage(
  tx: Tx,
  engine: Engine,
  { id, staged, now }: { id: number; staged: readonly Staged[]; now: number },
): Promise<null | Refusal> {
  const nextId = await tx.sequence();
  const rows = staged.map((one) => stagedRow(nextId(), id, one));
  const bytes = rows.reduce((sum, { weight }) => sum + weight, 0);
  const refusal = (await validateUpload(tx, id)) ?? validateDiskUse(engine, bytes);
  if (refusal) return refusal;
  await tx.sql.insertMany("importRows", rows);
  await tx.update("imports", id, { sweepAt: now + UPLOAD_SILENCE_MS });
  return null;
}

/** Spares one that has a job: a commit may have gone through although its answer was lost. */
export function abandonUpload(tx: Tx, id: number): Promise<void> {
  return tx.sql.change(
    tx.db
      .updateTable("imports")
      .set({ sweepAt: ABANDONED })
      .where("id", "=", id)
      .where("jobId", "is", null)
      .compile(),
  );
}

export async function sweepUploads(tx: Tx, now: number): Promise<Progress> {
  const due = await tx.db
    .selectFrom("imports")
    .select("id")
    .where("sweepAt", "<=", now)
    .limit(1)
    .executeTakeFirst();
  if (!due) return IDLE;
  const ids = await nextStagedIds(tx, due.id);
  await abandonUpload(tx, due.id);
  if (ids.length > 0) await deleteStaged(tx, ids);
  else await tx.sql.change(tx.db.deleteFrom("imports").where("id", "=", due.id).compile());
  return { done: ids.length, more: true };
}
