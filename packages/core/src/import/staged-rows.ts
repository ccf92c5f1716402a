import { MB } from "@respool/contracts";
import type { Tables } from "@respool/store";
import { STEP_ROWS } from "@respool/store";
import type { Tx } from "../tx.ts";
import type { ImportedMessage, Staged } from "./import-store.ts";

const STEP_BYTES = 4 * MB;

export function stagedRow(id: number, importId: number, staged: Staged): Tables["importRows"] {
  const { queueId, formerId, message } = staged;
  const { body, ...publication } = message.publication;
  const envelope = JSON.stringify({ ...message, publication });
  const weight = body.length + envelope.length;
  return { id, importId, queueId, publishedAt: message.publishedAt, formerId, weight, envelope, body };
}

export function stagedMessage({ envelope, body }: Tables["importRows"]): ImportedMessage {
  const message: ImportedMessage = JSON.parse(envelope);
  message.publication.body = body;
  return message;
}

/** A step's worth, oldest first whatever the file's order, as a replay goes by the ids that they now get. */
export async function nextStagedIds(tx: Tx, importId: number): Promise<number[]> {
  const rows = await tx.db
    .selectFrom("importRows")
    .select(["id", "weight"])
    .where("importId", "=", importId)
    .orderBy("publishedAt")
    .orderBy("formerId")
    .orderBy("id")
    .limit(STEP_ROWS)
    .execute();
  const ids: number[] = [];
  let bytes = 0;
  for (const { id, weight } of rows) {
    if (bytes >= STEP_BYTES) break;
    ids.push(id);
    bytes += weight;
  }
  return ids;
}

export function deleteStaged(tx: Tx, ids: readonly number[]): Promise<void> {
  return tx.sql.change(tx.db.deleteFrom("importRows").where("id", "in", tx.sql.oneOf(ids)).compile());
}
