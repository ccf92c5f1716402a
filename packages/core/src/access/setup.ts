import { Refusal, type SetupRequest } from "@respool/contracts";
import type { SetupCodeRow } from "@respool/store";
import type { AuditStamp } from "../audit/record-action.ts";
import { command, query } from "../operation.ts";
import { invalid } from "../refusal.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import { fromAddress, limitAttempts } from "./attempt-limit.ts";
import { EVERY_GRANT } from "./authorise.ts";
import { recordAccess } from "./record-access.ts";
import { hashPassword, hashSecret, newSecret } from "./secrets.ts";
import { type SignedIn, startAsUser } from "./sign-ins.ts";
import { hasExpired } from "./tokens.ts";
import { endSignIns, findUser, grantColumns, insertUser, type UserRecord } from "./user-rows.ts";

export const RESET_CODE_MINUTES = 60;

/** Until there is an administrator. */
async function isNeeded({ db }: Tx): Promise<boolean> {
  return !(await db
    .selectFrom("users")
    .select("id")
    .where("administrator", "=", 1)
    .limit(1)
    .executeTakeFirst());
}

async function newCode(
  { db }: Tx,
  row: Omit<SetupCodeRow, "hash">,
  earlier: "keep" | "replace",
): Promise<string> {
  const code = newSecret();
  if (earlier === "replace") await db.deleteFrom("setupCodes").where("purpose", "=", row.purpose).execute();
  await db
    .insertInto("setupCodes")
    .values({ ...row, hash: hashSecret(code) })
    .execute();
  return code;
}

async function validateCode(tx: Tx, now: number, code: string): Promise<Refusal | null> {
  const row = await tx.db
    .selectFrom("setupCodes")
    .selectAll()
    .where("hash", "=", hashSecret(code))
    .executeTakeFirst();
  const isFirst = await isNeeded(tx);
  if (row && !hasExpired(row, now) && (isFirst || row.purpose !== "first")) return null;
  if (isFirst)
    return new Refusal("wrong-credentials", "This link is not valid. Use the one that was printed last.");
  return new Refusal(
    "already-set-up",
    'This link no longer works, and an administrator exists already. Sign in, or get a new link with "respool reset-admin".',
  );
}

async function restore(
  tx: Tx,
  known: UserRecord,
  passwordHash: string,
  stamp: AuditStamp,
): Promise<UserRecord | Refusal> {
  if (known.subject !== null) return invalid("name", "is that of a user of single sign-on. Choose another");
  await tx.update("users", known.id, { passwordHash, ...grantColumns(EVERY_GRANT) });
  await endSignIns(tx, known.id);
  const user = { ...known, passwordHash, grants: EVERY_GRANT };
  await recordAccess(tx, stamp, "user.restore", user);
  return user;
}

/** Uses the code up, and signs in a new administrator, or the restored user of that name. */
function useCode(
  database: CoreDatabase,
  now: number,
  { code, name, password }: SetupRequest,
  address: string,
): Promise<SignedIn> {
  return limitAttempts(database, fromAddress(address), now, async () => {
    const passwordHash = await hashPassword(password);
    return database.write(async (tx) => {
      const refusal = await validateCode(tx, now, code);
      if (refusal) return refusal;
      const known = await findUser(tx, { name });
      const stamp = { actor: known?.name ?? name, now };
      const user = await (known
        ? restore(tx, known, passwordHash, stamp)
        : insertUser(tx, { name, passwordHash, grants: EVERY_GRANT, subject: null }, stamp));
      if (user instanceof Refusal) return user;
      await tx.db.deleteFrom("setupCodes").execute();
      return startAsUser(tx, now, user, address);
    });
  });
}

/** For the links in alerts, and the one that `respool reset-admin` prints. */
export async function consoleAddress({ db }: Tx): Promise<string | null> {
  return (await db.selectFrom("consoleAddress").select("url").executeTakeFirst())?.url ?? null;
}

export const setup = {
  isNeeded: query(isNeeded),
  /** A code that creates the first administrator, once. */
  newCode: command((tx, earlier: "keep" | "replace") =>
    newCode(tx, { purpose: "first", expiresAt: null }, earlier),
  ),
  /** A code that creates or restores an administrator, once. Until it is used, nobody's access changes. */
  newResetCode: command((tx, now: number) =>
    newCode(tx, { purpose: "reset", expiresAt: now + RESET_CODE_MINUTES * 60_000 }, "replace"),
  ),
  useCode,
  consoleAddress: query(consoleAddress),
  setConsoleAddress: command(async (tx, url: string) => {
    // A start on a full disk must not depend on a write.
    if ((await consoleAddress(tx)) === url) return;
    await tx.db.deleteFrom("consoleAddress").execute();
    await tx.db.insertInto("consoleAddress").values({ url }).execute();
  }),
};
