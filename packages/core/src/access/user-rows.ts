import type { Grants, Refusal, User } from "@respool/contracts";
import type { UserRow } from "@respool/store";
import type { AuditStamp } from "../audit/record-action.ts";
import { invalid } from "../refusal.ts";
import type { Tx } from "../tx.ts";
import { claimName, nameKey } from "./actor-name.ts";
import { isAdministrator } from "./grant-rules.ts";
import { recordAccess, recordGrants } from "./record-access.ts";

export interface UserRecord extends Omit<UserRow, "key" | "administrator" | "grants" | "addresses"> {
  grants: Grants;
  addresses: string[];
}

export function signsInWith({ subject }: UserRecord): User["signsInWith"] {
  return subject === null ? "password" : "single-sign-on";
}

export function userOf({ key: _key, administrator: _administrator, ...row }: UserRow): UserRecord {
  return { ...row, grants: JSON.parse(row.grants), addresses: JSON.parse(row.addresses) };
}

export function grantColumns(grants: Grants): Pick<UserRow, "grants" | "administrator"> {
  return { grants: JSON.stringify(grants), administrator: isAdministrator(grants) ? 1 : 0 };
}

export async function findUser(
  tx: Tx,
  by: { id: number } | { name: string } | { subject: string },
): Promise<UserRecord | null> {
  const row = await tx.db
    .selectFrom("users")
    .selectAll()
    .where((eb) => eb.and("name" in by ? { key: nameKey(by.name) } : by))
    .executeTakeFirst();
  return row ? userOf(row) : null;
}

export async function insertUser(
  tx: Tx,
  given: Pick<UserRecord, "name" | "grants" | "passwordHash" | "subject">,
  stamp: AuditStamp,
): Promise<UserRecord | Refusal> {
  const refusal = (await findUser(tx, { name: given.name }))
    ? invalid("name", "is another user's. Choose another, or give that user a grant")
    : await claimName(tx, given.name, "user");
  if (refusal) return refusal;
  const user = { ...given, id: await tx.newId(), createdAt: stamp.now, lastSignInAt: null, addresses: [] };
  await tx.sql.insertMany("users", [
    { ...user, key: nameKey(user.name), ...grantColumns(user.grants), addresses: "[]" },
  ]);
  await recordAccess(tx, stamp, "user.create", user);
  return user;
}

export async function setGrants(
  tx: Tx,
  user: UserRecord,
  grants: Grants,
  stamp: AuditStamp,
): Promise<UserRecord> {
  if (JSON.stringify(grants) === JSON.stringify(user.grants)) return user;
  await tx.update("users", user.id, grantColumns(grants));
  await recordGrants(tx, stamp, user.name, user.grants, grants);
  return { ...user, grants };
}

export async function endSignIns(tx: Tx, userId: number, keptId: number | null = null): Promise<void> {
  const all = tx.db.deleteFrom("sessions").where("userId", "=", userId);
  await (keptId === null ? all : all.where("id", "!=", keptId)).execute();
}
