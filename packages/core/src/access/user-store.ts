import type { Grants } from "@respool/contracts";
import { Refusal } from "@respool/contracts";
import type { Act } from "../act.ts";
import { invalid } from "../refusal.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import type { UserChange, UserRecord, UserStore } from "./access-store.ts";
import { firstKindOf } from "./claim-name.ts";
import { isAdministrator } from "./grant-rules.ts";
import { recordAccess, recordGrants } from "./record-access.ts";
import { endSignIns, findUser, grantColumns, hasAdministrator, insertUser, userOf } from "./user-rows.ts";

/** One who signs in by a provider does not count, as the provider may drop them or be away. */
async function isLastAdministrator(tx: Tx, user: UserRecord): Promise<boolean> {
  if (user.passwordHash === null || !isAdministrator(user.grants)) return false;
  const other = await tx.db
    .selectFrom("users")
    .select("id")
    .where("administrator", "=", 1)
    .where("passwordHash", "is not", null)
    .where("id", "!=", user.id)
    .limit(1)
    .executeTakeFirst();
  return !other;
}

async function setGrants(tx: Tx, user: UserRecord, grants: Grants, act: Act): Promise<UserRecord> {
  if (JSON.stringify(grants) === JSON.stringify(user.grants)) return user;
  await tx.update("users", user.id, grantColumns(grants));
  await recordGrants(tx, act, user.name, user.grants, grants);
  return { ...user, grants };
}

async function applyChange(
  tx: Tx,
  user: UserRecord,
  change: UserChange,
  act: Act,
): Promise<UserRecord | Refusal> {
  if (change.kind === "password") {
    const { passwordHash, keptSessionId } = change;
    await tx.update("users", user.id, { passwordHash });
    await endSignIns(tx, user.id, keptSessionId);
    await recordAccess(tx, act, "user.set-password", user);
    return { ...user, passwordHash };
  }
  if (
    !(change.kind === "grants" && isAdministrator(change.grants)) &&
    (await isLastAdministrator(tx, user))
  ) {
    return new Refusal(
      "last-administrator",
      `${user.name} is the last user with a password and every grant on every workspace. Make another first.`,
    );
  }
  if (change.kind === "grants") return setGrants(tx, user, change.grants, act);
  await tx.db.deleteFrom("users").where("id", "=", user.id).execute();
  await endSignIns(tx, user.id);
  await recordAccess(tx, act, "user.delete", user);
  return user;
}

export function userStore(database: CoreDatabase): UserStore {
  return {
    hasAdministrator: () => database.read(hasAdministrator),
    findUser: (by) => database.read((tx) => findUser(tx, by)),
    isActorName: (name) => database.read(async (tx) => (await firstKindOf(tx, name)) !== null),
    listUsers: () =>
      database.read(async ({ db }) => (await db.selectFrom("users").selectAll().execute()).map(userOf)),
    createUser: (user, act) => database.write((tx) => insertUser(tx, { ...user, subject: null }, act)),
    changeUser: (name, decide, act) =>
      database.write(async (tx) => {
        const user = await findUser(tx, { name });
        return user && applyChange(tx, user, decide(user), act);
      }),
    saveProviderUser: ({ subject, names, grants }, act) =>
      database.write(async (tx) => {
        const known = await findUser(tx, { subject });
        const changed = known && (await setGrants(tx, known, grants, act));
        if (Object.keys(grants).length === 0) {
          if (known) await endSignIns(tx, known.id);
          return null;
        }
        if (changed) return changed;
        for (const name of names) {
          const user = await insertUser(tx, { name, subject, grants, passwordHash: null }, act);
          if (!(user instanceof Refusal)) return user;
        }
        return invalid("name", "is taken in every form that single sign-on could give it");
      }),
  };
}
