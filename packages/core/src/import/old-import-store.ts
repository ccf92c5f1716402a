import { groupBy } from "../group-by.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import { checkImport, commitImport } from "./commit-import.ts";
import type { ImportStore, Staged } from "./import-store.ts";
import { abandonUpload, beginUpload, stage, sweepUploads } from "./uploads.ts";

async function withoutStillFailed(tx: Tx, rows: readonly Staged[]): Promise<Staged[]> {
  const failed = new Set<string>();
  for (const [queueId, ofQueue] of groupBy(rows, (row) => row.queueId)) {
    const found = await tx.db
      .selectFrom("failures")
      .select(["messageId", "publishedAt"])
      .where("queueId", "=", queueId)
      .where("messageId", "in", tx.sql.oneOf(ofQueue.map(({ formerId }) => formerId)))
      .execute();
    for (const { messageId, publishedAt } of found) failed.add(`${queueId} ${messageId} ${publishedAt}`);
  }
  return rows.filter(
    ({ queueId, formerId, message }) => !failed.has(`${queueId} ${formerId} ${message.publishedAt}`),
  );
}

export function importStore(database: CoreDatabase): ImportStore {
  const { engine } = database;
  return {
    withoutStillFailed: (rows) => database.read((tx) => withoutStillFailed(tx, rows)),
    begin: (workspaceId, now) => database.write((tx) => beginUpload(tx, workspaceId, now)),
    stage: (id, staged, now) => database.write((tx) => stage(tx, engine, { id, staged, now })),
    check: (totals) => database.read((tx) => checkImport(tx, engine, totals)),
    commit: (id, totals, again, act) =>
      database.write((tx) => commitImport(tx, engine, { id, totals, again }, act)),
    abandon: (id) => database.write((tx) => abandonUpload(tx, id)),
    sweep: (now) => database.write((tx) => sweepUploads(tx, now)),
  };
}
