import { LONGEST_WATCH_MS, type Source } from "@respool/contracts";
import type { SourceRow } from "@respool/store";
import type { Tx } from "../tx.ts";
import type { SourceSettings } from "./source-connector.ts";

/** The next return may be slower still. */
const WATCH_MARGIN = 1.5;

export type SourceStatus = Pick<Source["status"], "state" | "error" | "left">;

export interface SourceRecord extends Omit<SourceRow, "settings" | "status"> {
  settings: SourceSettings;
  status: SourceStatus & { since: number };
}

export function watchMsOf({ settings, slowestReturnMs }: SourceRecord): number {
  return Math.max(settings.watchMs, Math.min(Math.ceil(slowestReturnMs * WATCH_MARGIN), LONGEST_WATCH_MS));
}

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
