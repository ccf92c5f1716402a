import type { CoreDatabase } from "../tx.ts";
import type { TokenRecord, TokenStore } from "./access-store.ts";
import { claimName } from "./claim-name.ts";
import { recordAccess } from "./record-access.ts";

const TIMES = ["id", "expiresAt", "lastUsedAt"] as const;
const COLUMNS = [...TIMES, "name", "grants", "createdAt", "createdBy"] as const;

function tokenOf(row: Omit<TokenRecord, "grants"> & { grants: string }): TokenRecord {
  return { ...row, grants: JSON.parse(row.grants) };
}

export function tokenStore(database: CoreDatabase): TokenStore {
  return {
    createToken: ({ hash, ...given }, act) =>
      database.write(async (tx) => {
        const refusal = await claimName(tx, given.name, "token");
        if (refusal) return refusal;
        const token = {
          ...given,
          id: await tx.newId(),
          createdAt: act.now,
          createdBy: act.actor,
          lastUsedAt: null,
        };
        await tx.sql.insertMany("tokens", [{ ...token, hash, grants: JSON.stringify(token.grants) }]);
        await recordAccess(tx, act, "token.create", token);
        return token;
      }),
    findToken: (by) =>
      database.read(async ({ db }) => {
        const row = await db
          .selectFrom("tokens")
          .select(COLUMNS)
          .where((eb) => eb.and(by))
          .executeTakeFirst();
        return row ? tokenOf(row) : null;
      }),
    listTokens: () =>
      database.read(async ({ db }) =>
        (await db.selectFrom("tokens").select(COLUMNS).orderBy("id").execute()).map(tokenOf),
      ),
    tokenTimes: (ids) =>
      database.read(({ db, sql }) =>
        db.selectFrom("tokens").select(TIMES).where("id", "in", sql.oneOf(ids)).execute(),
      ),
    noteTokenUses: (uses) => database.write(({ sql }) => sql.updateMany("tokens", ["lastUsedAt"], uses)),
    revokeToken: (token, act) =>
      database.write(async (tx) => {
        const gone = await tx.db.deleteFrom("tokens").where("id", "=", token.id).returning("id").execute();
        if (gone.length > 0) await recordAccess(tx, act, "token.revoke", token);
      }),
  };
}
