import type { SourceRecord } from "@respool/core";
import type { Tx } from "../tx.ts";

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
