import type { CoreDatabase } from "../tx.ts";
import type { AuditStore } from "./audit-store.ts";
import { record } from "./record.ts";

export function auditStore(database: CoreDatabase): AuditStore {
  return {
    add: (workspaceId, deed, act) =>
      database.write(async (tx) => {
        await record(tx, workspaceId, act, { ...deed, count: null });
      }),
    list: (workspaceId, { from, before }, limit) =>
      database.read((tx) =>
        tx.db
          .selectFrom("audit")
          .select(["id", "at", "actor", "action", "target", "count"])
          .where("workspaceId", "=", workspaceId)
          .where("at", ">=", from)
          .where((eb) => eb(eb.refTuple("at", "id"), "<", eb.tuple(before.at, before.id)))
          .orderBy("at", "desc")
          .orderBy("id", "desc")
          .limit(limit)
          .execute(),
      ),
  };
}
