import type { Refusal } from "@respool/contracts";
import type { Tx } from "../tx.ts";
import { nameKey, validateName } from "./actor-name.ts";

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
