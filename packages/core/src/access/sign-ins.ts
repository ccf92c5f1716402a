import { type Caller, type Grants, LIMITS, Refusal } from "@respool/contracts";
import type { SignInRow } from "@respool/store";
import { publicId, storedId } from "../ids.ts";
import { command, query } from "../operation.ts";
import { invalid } from "../refusal.ts";
import { DAY_MS } from "../time.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import { ADMIN_TOKEN_ACTOR, PROVIDER_ACTOR } from "./actor-name.ts";
import { addressHash, forName, fromAddress, limitAttempts } from "./attempt-limit.ts";
import { EVERY_GRANT } from "./authorise.ts";
import { hashSecret, newSecret, passwordMatches } from "./secrets.ts";
import { findToken, hasExpired } from "./tokens.ts";
import { endSignIns, findUser, insertUser, setGrants, signsInWith, type UserRecord } from "./user-rows.ts";

export const SIGN_IN_MS = 7 * DAY_MS;
/** The provider is asked only at sign-in, so this is how long someone whom it has dropped stays in. */
export const PROVIDER_SIGN_IN_MS = DAY_MS / 2;

export const UNKNOWN_TOKEN = "This token is not known. It may have expired or been revoked.";

const ADDRESSES_KEPT = 10;
// A character takes up to four bytes, and a suffix up to 15.
const NAME_CHARACTERS = Math.floor((LIMITS.nameBytes - 15) / 4);

export interface Identified {
  caller: Caller;
  /** Of a stored token, as it was last saved. */
  lastUsedAt?: number | null;
}

export interface SignedIn extends Identified {
  /** What the console's cookie holds. Only its hash is stored. */
  secret: string;
}

/** Someone for whom a provider of single sign-on has vouched. */
export interface ProviderIdentity {
  /** The issuer, and its own lasting id for them. */
  subject: string;
  name: string;
  /** What their groups map to. */
  grants: Grants;
}

/** The admin token is not stored, so each call that may meet it is given its hash. */
export const ADMIN_TOKEN_CALLER: Caller = { name: ADMIN_TOKEN_ACTOR, kind: "token", grants: EVERY_GRANT };

function asCaller(user: UserRecord): Caller {
  return { name: user.name, kind: "user", signsInWith: signsInWith(user), grants: user.grants };
}

async function byToken(
  tx: Tx,
  now: number,
  hash: string,
  adminTokenHash: string | null,
): Promise<Identified | null> {
  if (hash === adminTokenHash) return { caller: ADMIN_TOKEN_CALLER };
  const token = await findToken(tx, { hash });
  if (!token || hasExpired(token, now)) return null;
  const { id, name, grants, lastUsedAt } = token;
  return { caller: { name, kind: "token", tokenId: publicId("token", id), grants }, lastUsedAt };
}

function findSignIn(tx: Tx, by: { id: string } | { secret: string }): Promise<SignInRow | undefined> {
  return tx.db
    .selectFrom("sessions")
    .select(["id", "userId", "tokenHash", "expiresAt"])
    .where((eb) => eb.and("id" in by ? { id: storedId("signIn", by.id) } : { hash: hashSecret(by.secret) }))
    .executeTakeFirst();
}

/** A sign-in holds no grants of its own, so it ends with its user or token. */
async function bySignIn(
  tx: Tx,
  now: number,
  by: { id: string } | { secret: string },
  adminTokenHash: string | null,
): Promise<Identified | null> {
  const signIn = await findSignIn(tx, by);
  if (!signIn || hasExpired(signIn, now)) return null;
  const { id, userId, tokenHash } = signIn;
  const user = userId === null ? null : await findUser(tx, { id: userId });
  const owner: Identified | null =
    tokenHash === null
      ? user && { caller: asCaller(user) }
      : await byToken(tx, now, tokenHash, adminTokenHash);
  return owner && { ...owner, caller: { ...owner.caller, signInId: publicId("signIn", id) } };
}

/** Also forgets the sign-ins that have expired. */
async function start(tx: Tx, now: number, owner: Identified, row: Omit<SignInRow, "id">): Promise<SignedIn> {
  await tx.db.deleteFrom("sessions").where("expiresAt", "<=", now).execute();
  const id = await tx.newId();
  const secret = newSecret();
  await tx.sql.insertMany("sessions", [{ id, hash: hashSecret(secret), ...row }]);
  return { ...owner, caller: { ...owner.caller, signInId: publicId("signIn", id) }, secret };
}

export async function startAsUser(tx: Tx, now: number, user: UserRecord, address: string): Promise<SignedIn> {
  const addresses = [...new Set([addressHash(address), ...user.addresses])].slice(0, ADDRESSES_KEPT);
  await tx.update("users", user.id, { lastSignInAt: now, addresses: JSON.stringify(addresses) });
  const expiresAt = now + (user.subject === null ? SIGN_IN_MS : PROVIDER_SIGN_IN_MS);
  return start(tx, now, { caller: asCaller(user) }, { userId: user.id, tokenHash: null, expiresAt });
}

async function withPassword(
  database: CoreDatabase,
  now: number,
  { name, password }: { name: string; password: string },
  address: string,
): Promise<SignedIn> {
  const checked = await database.read((tx) => findUser(tx, { name }));
  const wrong = new Refusal("wrong-credentials", "The name or the password is wrong.");
  return limitAttempts(database, forName(name, checked, address), now, async () => {
    if (!(await passwordMatches(password, checked?.passwordHash ?? null)) || !checked) return wrong;
    return database.write(async (tx) => {
      // The user may have been deleted, or given another password, during the check.
      const user = await findUser(tx, { id: checked.id });
      return user?.passwordHash === checked.passwordHash ? startAsUser(tx, now, user, address) : wrong;
    });
  });
}

function withToken(
  database: CoreDatabase,
  now: number,
  token: string,
  address: string,
  adminTokenHash: string | null,
): Promise<SignedIn> {
  const tokenHash = hashSecret(token.trim());
  return limitAttempts(database, fromAddress(address), now, async () => {
    const owner = await database.read((tx) => byToken(tx, now, tokenHash, adminTokenHash));
    if (!owner) return new Refusal("wrong-credentials", UNKNOWN_TOKEN);
    return database.write((tx) =>
      start(tx, now, owner, { userId: null, tokenHash, expiresAt: now + SIGN_IN_MS }),
    );
  });
}

/** A provider's name may be anything, and may be taken: it must never lead into another's account. */
function namesFor({ name, subject }: ProviderIdentity): string[] {
  const characters = [
    ...name
      .toWellFormed()
      .replace(/[\p{Cc}\p{Cf}]/gu, "")
      .trim(),
  ];
  const plain = characters
    .slice(0, NAME_CHARACTERS)
    .join("")
    .replace(/^\.{0,2}$/, "user");
  return [plain, `${plain} (SSO)`, `${plain} (SSO ${hashSecret(subject).slice(0, 8)})`];
}

/** Without any grant nobody is created, the sign-ins of a known user end, and the answer is null. */
async function withProvider(
  tx: Tx,
  now: number,
  identity: ProviderIdentity,
  address: string,
): Promise<SignedIn | Refusal | null> {
  const { subject, grants } = identity;
  const stamp = { actor: PROVIDER_ACTOR, now };
  const found = await findUser(tx, { subject });
  const known = found && (await setGrants(tx, found, grants, stamp));
  if (Object.keys(grants).length === 0) {
    if (known) await endSignIns(tx, known.id);
    return null;
  }
  if (known) return startAsUser(tx, now, known, address);
  for (const name of namesFor(identity)) {
    const user = await insertUser(tx, { name, subject, grants, passwordHash: null }, stamp);
    if (!(user instanceof Refusal)) return startAsUser(tx, now, user, address);
  }
  return invalid("name", "is taken in every form that single sign-on could give it");
}

/** False if there was no such sign-in. */
async function end(database: CoreDatabase, secret: string): Promise<boolean> {
  // Anyone may ask, so a made-up cookie must cost no more than a read.
  const signIn = await database.read((tx) => findSignIn(tx, { secret }));
  if (signIn)
    await database.write(({ db }) => db.deleteFrom("sessions").where("id", "=", signIn.id).execute());
  return signIn !== undefined;
}

export const signIns = {
  byToken: query(byToken),
  bySignIn: query(bySignIn),
  withPassword,
  withToken,
  withProvider: command(withProvider),
  end,
};
