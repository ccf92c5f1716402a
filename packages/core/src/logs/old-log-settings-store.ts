import { recordEverywhere } from "../audit/record.ts";
import type { CoreDatabase } from "../tx.ts";
import type { LogSettingsStore } from "./log-settings-store.ts";

export function logSettingsStore(database: CoreDatabase): LogSettingsStore {
  return {
    read: () =>
      database.read(async ({ db }) =>
        (await db.selectFrom("logSettings").selectAll().execute()).map((row) => ({
          ...row,
          value: JSON.parse(row.value),
        })),
      ),
    save: (changed, act) =>
      database.write(async (tx) => {
        const entries = Object.entries(changed) as [keyof typeof changed, unknown][];
        const rows = entries.map(([name, value]) => ({ name, value: JSON.stringify(value), at: act.now }));
        await tx.db
          .deleteFrom("logSettings")
          .where("name", "in", tx.sql.oneOf(rows.map(({ name }) => name)))
          .execute();
        await tx.sql.insertMany("logSettings", rows);
        const target = entries.map(([name, value]) => `${name}: ${value}`).join(", ");
        await recordEverywhere(tx, act, { action: "log-settings.change", target, count: null });
      }),
  };
}
