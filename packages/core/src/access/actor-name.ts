import { POLICY_ACTOR, type Refusal } from "@respool/contracts";
import { invalid } from "../refusal.ts";
import type { Tx } from "../tx.ts";
import { ANYONE } from "./authorise.ts";

export const ADMIN_TOKEN_ACTOR = "admin token";
export const PROVIDER_ACTOR = "single sign-on";
export const CONFIG_FILE_ACTOR = "configuration file";

const RESERVED = [POLICY_ACTOR, CONFIG_FILE_ACTOR, ADMIN_TOKEN_ACTOR, PROVIDER_ACTOR, ANYONE.name];

/** The same for names that differ only in case, spacing, invisible characters or Unicode form. */
export function nameKey(name: string): string {
  return name
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .trim();
}

/** `a, b` as two names. A name may have a comma of its own, which only the store can tell. */
export function namesIn(list: string): string[] {
  if (!list.includes(",")) return [list];
  return list.split(",").flatMap((name) => name.trim() || []);
}

/**
 * The audit trail and client profiles know an actor by name alone, and outlive it. So nobody may pass for
 * the broker, and a name stays with the kind that had it first.
 */
function validateName(
  name: string,
  kind: "user" | "token",
  firstKind: "user" | "token" | null,
): Refusal | null {
  const key = nameKey(name);
  if (key === "") return invalid("name", "must have a visible character");
  if (RESERVED.includes(key))
    return invalid("name", "is one that the audit trail keeps for the broker's own use. Choose another");
  if (firstKind === null || firstKind === kind) return null;
  return invalid(
    "name",
    `is or was a ${firstKind}'s, and the audit trail could not tell the two apart. Choose another`,
  );
}

/** Null if no user or token has, or has had, this name. */
export async function firstKindOf(tx: Tx, name: string): Promise<"user" | "token" | null> {
  const query = tx.db.selectFrom("actorNames").select("kind").where("key", "=", nameKey(name));
  return (await query.executeTakeFirst())?.kind ?? null;
}

/** Keeps the name for that kind from now on, unless it returns a refusal. */
export async function claimName(tx: Tx, name: string, kind: "user" | "token"): Promise<Refusal | null> {
  const first = await firstKindOf(tx, name);
  const refusal = validateName(name, kind, first);
  if (!refusal && !first) await tx.sql.insertMany("actorNames", [{ key: nameKey(name), kind }]);
  return refusal;
}
