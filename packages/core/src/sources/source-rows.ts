import type { Tx } from "../tx.ts";
import type { SourceRecord } from "./source-store.ts";

export async function readSources(
  tx: Tx,
  which: Partial<Pick<SourceRecord, "id" | "workspaceId" | "name">>,
): Promise<SourceRecord[]> {
  const rows = await tx.db
    .selectFrom("sources")
    .selectAll()
    .where((eb) => eb.and(which))
    .orderBy("name")
    .execute();
  return rows.map((row) => ({ ...row, settings: JSON.parse(row.settings), status: JSON.parse(row.status) }));
}
