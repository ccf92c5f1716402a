import {
  type AccessQuery,
  type Caller,
  type OwnPasswordRequest,
  type Page,
  Refusal,
  type User,
  type UserPatch,
  type UserRequest,
} from "@respool/contracts";
import type { AuditStamp } from "../audit/record-action.ts";
import { nameCursor, readNameCursor, storedId, toPage } from "../ids.ts";
import { command, query } from "../operation.ts";
import { accepted, invalid, notFound } from "../refusal.ts";
import { isoTime } from "../time.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import { firstKindOf, nameKey } from "./actor-name.ts";
import { forName, limitAttempts } from "./attempt-limit.ts";
import { authorise, holds, lacksGrant } from "./authorise.ts";
import {
  addedGrants,
  administersAll,
  administersSome,
  grantsSeenBy,
  isAdministrator,
  patchedGrants,
  reaches,
  validateGiving,
} from "./grant-rules.ts";
import { recordAccess } from "./record-access.ts";
import { hashPassword, passwordMatches } from "./secrets.ts";
import {
  endSignIns,
  findUser,
  insertUser,
  setGrants,
  signsInWith,
  type UserRecord,
  userOf,
} from "./user-rows.ts";

/** Whoever sets a password can sign in with it. The words name no workspace, which the caller may not know of. */
function validateSetPassword(user: UserRecord, caller: Caller): Refusal | null {
  if (user.passwordHash === null)
    return new Refusal("no-password", "This user signs in by single sign-on, and has no password here.");
  if (caller.kind === "user" && caller.name === user.name)
    return invalid(
      "name",
      "is your own. Change your password with PUT /session/password, which asks for the current one",
    );
  if (administersAll(caller, user.grants) && !validateGiving(caller, user.grants)) return null;
  return new Refusal(
    "forbidden",
    "This user has a grant that you could not give. Ask an administrator who holds all of theirs.",
  );
}

/** One who signs in by a provider does not count, as the provider may drop them or be away. */
async function validateNotLastAdministrator(tx: Tx, user: UserRecord): Promise<Refusal | null> {
  if (user.passwordHash === null || !isAdministrator(user.grants)) return null;
  const other = await tx.db
    .selectFrom("users")
    .select("id")
    .where("administrator", "=", 1)
    .where("passwordHash", "is not", null)
    .where("id", "!=", user.id)
    .limit(1)
    .executeTakeFirst();
  if (other) return null;
  return new Refusal(
    "last-administrator",
    `${user.name} is the last user with a password and every grant on every workspace. Make another first.`,
  );
}

function view(user: UserRecord, caller: Caller): User {
  return {
    name: user.name,
    signsInWith: signsInWith(user),
    grants: grantsSeenBy(caller, user.grants),
    createdAt: isoTime(user.createdAt),
    lastSignInAt: isoTime(user.lastSignInAt),
    canSetPassword: validateSetPassword(user, caller) === null,
    canDelete: administersAll(caller, user.grants),
  };
}

async function findVisible(tx: Tx, name: string, caller: Caller): Promise<UserRecord | Refusal> {
  const user = await findUser(tx, { name });
  return user && administersSome(caller, user.grants) ? user : notFound("user", name);
}

/** Ends every sign-in of the user but `keptSignInId`. */
async function savePassword(
  tx: Tx,
  user: UserRecord,
  passwordHash: string,
  stamp: AuditStamp,
  keptSignInId: number | null = null,
): Promise<void> {
  await tx.update("users", user.id, { passwordHash });
  await endSignIns(tx, user.id, keptSignInId);
  await recordAccess(tx, stamp, "user.set-password", user);
}

async function list(tx: Tx, { cursor, limit, workspace }: AccessQuery, caller: Caller): Promise<Page<User>> {
  // The filter would otherwise tell who has grants on a workspace that the caller may not know of.
  if (workspace !== undefined) authorise(caller, workspace, "admin");
  const after = nameKey(readNameCursor(cursor));
  const visible = (await tx.db.selectFrom("users").selectAll().execute())
    .map((row) => ({ ...userOf(row), key: nameKey(row.name) }))
    .filter(({ key, grants }) => key > after && administersSome(caller, grants) && reaches(grants, workspace))
    .sort((a, b) => (a.key < b.key ? -1 : 1));
  return toPage(visible, limit, nameCursor, (user) => view(user, caller));
}

async function create(
  database: CoreDatabase,
  now: number,
  { name, password, grants }: UserRequest,
  caller: Caller,
): Promise<User> {
  accepted(validateGiving(caller, grants));
  const passwordHash = await hashPassword(password);
  const wanted = { name, passwordHash, subject: null, grants: patchedGrants({}, grants) };
  const user = await database.write((tx) => insertUser(tx, wanted, { actor: caller.name, now }));
  return view(accepted(user), caller);
}

/** To give a grant, it is enough to know the name: that is how a user of another workspace joins. */
async function changeGrants(
  tx: Tx,
  now: number,
  name: string,
  patch: UserPatch,
  caller: Caller,
): Promise<User | Refusal> {
  const foreign = Object.keys(patch.grants).find((workspace) => !holds(caller, workspace, "admin"));
  if (foreign !== undefined) return lacksGrant(foreign, "admin");
  const user = await findUser(tx, { name });
  if (!user) return notFound("user", name);
  const grants = patchedGrants(user.grants, patch.grants);
  if (!administersSome(caller, grants) && !administersSome(caller, user.grants))
    return notFound("user", name);
  if (user.subject !== null) {
    return new Refusal(
      "managed-by-provider",
      "This user's grants come from their groups at each single sign-on. Change the groups at the provider.",
    );
  }
  const refusal =
    validateGiving(caller, addedGrants(user.grants, patch.grants)) ??
    (isAdministrator(grants) ? null : await validateNotLastAdministrator(tx, user));
  return refusal ?? view(await setGrants(tx, user, grants, { actor: caller.name, now }), caller);
}

async function setPassword(
  database: CoreDatabase,
  now: number,
  name: string,
  password: string,
  caller: Caller,
): Promise<void> {
  const passwordHash = await hashPassword(password);
  const result = await database.write(async (tx) => {
    const user = await findVisible(tx, name, caller);
    if (user instanceof Refusal) return user;
    return (
      validateSetPassword(user, caller) ?? savePassword(tx, user, passwordHash, { actor: caller.name, now })
    );
  });
  accepted(result);
}

async function changeOwnPassword(
  database: CoreDatabase,
  now: number,
  request: OwnPasswordRequest,
  { name, kind, signInId = "" }: Caller,
  address: string,
): Promise<void> {
  const checked = kind === "user" ? await database.read((tx) => findUser(tx, { name })) : null;
  if (!checked?.passwordHash) throw new Refusal("no-password", "You did not sign in with a password.");
  const wrong = invalid("currentPassword", "is wrong");
  await limitAttempts(database, forName(name, checked, address), now, async () =>
    (await passwordMatches(request.currentPassword, checked.passwordHash)) ? null : wrong,
  );
  const passwordHash = await hashPassword(request.password);
  const result = await database.write(async (tx) => {
    const user = await findUser(tx, { name });
    if (!user) return notFound("user", name);
    if (user.passwordHash !== checked.passwordHash) return wrong;
    return savePassword(tx, user, passwordHash, { actor: name, now }, storedId("signIn", signInId));
  });
  accepted(result);
}

async function remove(tx: Tx, now: number, name: string, caller: Caller) {
  const user = await findVisible(tx, name, caller);
  if (user instanceof Refusal) return user;
  if (!administersAll(caller, user.grants)) {
    return new Refusal(
      "forbidden",
      "This user has grants that you do not administer. Take away those on your workspaces instead.",
    );
  }
  const refusal = await validateNotLastAdministrator(tx, user);
  if (refusal) return refusal;
  await tx.db.deleteFrom("users").where("id", "=", user.id).execute();
  await endSignIns(tx, user.id);
  return recordAccess(tx, { actor: caller.name, now }, "user.delete", user);
}

/** A password is hashed before its transaction, as that takes longer than many commits. */
export const users = {
  list: query(list),
  get: query(async (tx, name: string, caller: Caller) =>
    view(accepted(await findVisible(tx, name, caller)), caller),
  ),
  /** Whether a user or a token has, or has had, this name. */
  isActorName: query(async (tx, name: string) => (await firstKindOf(tx, name)) !== null),
  create,
  changeGrants: command(changeGrants),
  setPassword,
  changeOwnPassword,
  delete: command(remove),
};
