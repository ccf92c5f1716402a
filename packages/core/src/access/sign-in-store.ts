import type { CoreDatabase, Tx } from "../tx.ts";
import type { AttemptCounter, SignInStore, UserRecord } from "./access-store.ts";
import { findUser } from "./user-rows.ts";

const ADDRESSES_KEPT = 10;

/** False if the password that was checked is no longer the user's. */
async function noteSignIn(tx: Tx, checked: UserRecord, addressHash: string, now: number): Promise<boolean> {
  const user = await findUser(tx, { id: checked.id });
  if (!user || user.passwordHash !== checked.passwordHash) return false;
  const addresses = [...new Set([addressHash, ...user.addresses])].slice(0, ADDRESSES_KEPT);
  await tx.update("users", user.id, { lastSignInAt: now, addresses: JSON.stringify(addresses) });
  return true;
}

async function addAttempts(
  { db, sql }: Tx,
  counters: readonly AttemptCounter[],
  step: 1 | -1,
): Promise<void> {
  await db
    .updateTable("signInAttempts")
    .set((eb) => ({ attempts: eb("attempts", "+", step) }))
    .where("key", "in", sql.oneOf(counters.map(({ key }) => key)))
    .execute();
}

export function signInStore(database: CoreDatabase): SignInStore {
  return {
    createSession: (session, owner, now) =>
      database.write(async (tx) => {
        if ("user" in owner && !(await noteSignIn(tx, owner.user, owner.addressHash, now))) return null;
        await tx.db.deleteFrom("sessions").where("expiresAt", "<=", now).execute();
        const id = await tx.newId();
        const of = "user" in owner ? { userId: owner.user.id, tokenHash: null } : { userId: null, ...owner };
        await tx.sql.insertMany("sessions", [{ id, ...session, ...of }]);
        return id;
      }),
    findSession: (by) =>
      database.read(
        async ({ db }) =>
          (await db
            .selectFrom("sessions")
            .select(["id", "userId", "tokenHash", "expiresAt"])
            .where((eb) => eb.and(by))
            .executeTakeFirst()) ?? null,
      ),
    deleteSession: (hash) =>
      database.write(async ({ db }) => {
        await db.deleteFrom("sessions").where("hash", "=", hash).execute();
      }),

    countAttempt: (counters, now, until) =>
      database.write(async (tx) => {
        await tx.db.deleteFrom("signInAttempts").where("until", "<=", now).execute();
        const rows = await tx.db
          .selectFrom("signInAttempts")
          .select(["key", "attempts"])
          .where("key", "in", tx.sql.oneOf(counters.map(({ key }) => key)))
          .execute();
        const counted = new Map(rows.map(({ key, attempts }) => [key, attempts]));
        const spent = counters.find(({ key, most }) => (counted.get(key) ?? 0) >= most);
        if (spent) return spent;
        await addAttempts(tx, counters, 1);
        const fresh = counters.filter(({ key }) => !counted.has(key));
        await tx.sql.insertMany(
          "signInAttempts",
          fresh.map(({ key }) => ({ key, attempts: 1, until })),
        );
        return null;
      }),
    uncountAttempt: (counters) => database.write((tx) => addAttempts(tx, counters, -1)),
  };
}
