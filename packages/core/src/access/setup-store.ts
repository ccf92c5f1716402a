import { Refusal } from "@respool/contracts";
import type { Act } from "../act.ts";
import { invalid } from "../refusal.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import { hasExpired, type NewUser, type SetupStore, type UserRecord } from "./access-store.ts";
import { recordAccess } from "./record-access.ts";
import { endSignIns, findUser, grantColumns, hasAdministrator, insertUser } from "./user-rows.ts";

async function restore(
  tx: Tx,
  known: UserRecord,
  { passwordHash, grants }: NewUser,
  act: Act,
): Promise<UserRecord | Refusal> {
  if (known.subject !== null) return invalid("name", "is that of a user of single sign-on. Choose another");
  await tx.update("users", known.id, { passwordHash, ...grantColumns(grants) });
  await endSignIns(tx, known.id);
  const user = { ...known, passwordHash, grants };
  await recordAccess(tx, act, "user.restore", user);
  return user;
}

export function setupStore(database: CoreDatabase): SetupStore {
  return {
    setSetupCode: (code, earlier = "replace") =>
      database.write(async ({ db }) => {
        if (earlier === "replace")
          await db.deleteFrom("setupCodes").where("purpose", "=", code.purpose).execute();
        await db.insertInto("setupCodes").values(code).execute();
      }),
    useSetupCode: (codeHash, wanted, now) =>
      database.write(async (tx) => {
        const code = await tx.db
          .selectFrom("setupCodes")
          .selectAll()
          .where("hash", "=", codeHash)
          .executeTakeFirst();
        if (!code || hasExpired(code, now) || (code.purpose === "first" && (await hasAdministrator(tx))))
          return null;
        const known = await findUser(tx, { name: wanted.name });
        const act = { actor: known?.name ?? wanted.name, now };
        const user = await (known
          ? restore(tx, known, wanted, act)
          : insertUser(tx, { ...wanted, subject: null }, act));
        if (!(user instanceof Refusal)) await tx.db.deleteFrom("setupCodes").execute();
        return user;
      }),
    setConsoleAddress: (url) =>
      database.write(async ({ db }) => {
        // A start on a full disk must not depend on a write.
        if (await db.selectFrom("consoleAddress").select("url").where("url", "=", url).executeTakeFirst())
          return;
        await db.deleteFrom("consoleAddress").execute();
        await db.insertInto("consoleAddress").values({ url }).execute();
      }),
    consoleAddress: () =>
      database.read(
        async ({ db }) =>
          (await db.selectFrom("consoleAddress").select("url").executeTakeFirst())?.url ?? null,
      ),
  };
}
