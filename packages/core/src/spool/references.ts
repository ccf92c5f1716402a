import { prepared } from "@respool/store";
import { groupBy } from "../group-by.ts";
import type { Tx } from "../tx.ts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";

type Release = { ids: number[]; references: number };

const deleteUnneeded = prepared(({ db, oneOf }, { ids, references }: Release) =>
  db
    .deleteFrom("messages")
    .where("id", "in", oneOf(ids))
    .where("refs", "=", references)
    .where("logged", "=", 0)
    .where("originalId", "is", null),
);
const lowerReferences = prepared(({ db, oneOf }, { ids, references }: Release) =>
  db
    .updateTable("messages")
    .set((eb) => ({ refs: eb("refs", "-", references) }))
    .where("id", "in", oneOf(ids))
    .returning(["id", "refs", "size", "originalId"]),
);

/** An edit is never in the replay log, and takes its reference to the original with it. */
async function deleteEdit(tx: Tx, workspace: WorkspaceRecord, id: number, originalId: number): Promise<void> {
  await tx.db.deleteFrom("messages").where("id", "=", id).execute();
  const original = tx.db
    .selectFrom("messages")
    .select(["id as messageId", "size"])
    .where("id", "=", originalId);
  await releaseMessages(tx, workspace, await original.execute());
}

/** Call it for copies that are gone for good. A body goes with its last reference. */
export async function releaseMessages(
  tx: Tx,
  workspace: WorkspaceRecord,
  copies: readonly { messageId: number; size: number }[],
): Promise<void> {
  const byMessage = groupBy(copies, (copy) => copy.messageId);
  for (const [references, messages] of groupBy(byMessage, ([, same]) => same.length)) {
    const release = { ids: messages.map(([id]) => id), references };
    const { numAffectedRows } = await tx.sql.run(deleteUnneeded(tx.sql, release));
    for (const [, [copy]] of messages) workspace.counts.bytes -= copy?.size ?? 0;
    if (Number(numAffectedRows) === messages.length) continue;
    const { rows: kept } = await tx.sql.run(lowerReferences(tx.sql, release));
    for (const { id, refs, size, originalId } of kept) {
      if (refs === 0 && originalId !== null) {
        await deleteEdit(tx, workspace, id, originalId);
        continue;
      }
      workspace.counts.bytes += size;
      if (refs === 0) workspace.counts.logOnlyBytes += size;
    }
  }
}

/** Gives entries that lean on the replay log's reference one of their own. */
export async function ownMessages(
  tx: Tx,
  workspace: WorkspaceRecord,
  copies: readonly { messageId: number }[],
): Promise<void> {
  // A queue borrows a message once, so a call for one queue names none twice.
  if (copies.length === 0) return;
  const raised = await tx.db
    .updateTable("messages")
    .set((eb) => ({ refs: eb("refs", "+", 1) }))
    .where("id", "in", tx.sql.oneOf(copies.map((copy) => copy.messageId)))
    .returning(["refs", "size"])
    .execute();
  for (const { refs, size } of raised) if (refs === 1) workspace.counts.logOnlyBytes -= size;
}
