import { Refusal } from "@respool/contracts";
import { accepted } from "../refusal.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import { nameKey } from "./actor-name.ts";
import { hashSecret } from "./secrets.ts";
import type { UserRecord } from "./user-rows.ts";

const WINDOW_MINUTES = 5;
const MOST_FROM_ADDRESS = 10;
// More than one address can use up, so that one stranger alone keeps nobody out.
const MOST_FOR_NAME = 30;

interface Counter {
  key: string;
  most: number;
  what: string;
}

export function addressHash(address: string): string {
  return hashSecret(`address ${address}`);
}

export function fromAddress(address: string): Counter[] {
  return [{ key: addressHash(address), most: MOST_FROM_ADDRESS, what: "from this address" }];
}

/**
 * Strangers can use up a name's attempts, so those do not bind an address that the user has signed in from.
 * A name that nobody has is counted like any other.
 */
export function forName(name: string, user: UserRecord | null, address: string): Counter[] {
  if (user?.addresses.includes(addressHash(address))) return fromAddress(address);
  const key = hashSecret(`name ${nameKey(name)}`);
  return [...fromAddress(address), { key, most: MOST_FOR_NAME, what: "for this name" }];
}

async function addAttempts({ db, sql }: Tx, counters: readonly Counter[], step: 1 | -1): Promise<void> {
  await db
    .updateTable("signInAttempts")
    .set((eb) => ({ attempts: eb("attempts", "+", step) }))
    .where("key", "in", sql.oneOf(counters.map(({ key }) => key)))
    .execute();
}

/** Adds one to each counter, unless one is at its most. */
async function countAttempt(tx: Tx, counters: readonly Counter[], now: number): Promise<Refusal | null> {
  await tx.db.deleteFrom("signInAttempts").where("until", "<=", now).execute();
  const rows = await tx.db
    .selectFrom("signInAttempts")
    .select(["key", "attempts"])
    .where("key", "in", tx.sql.oneOf(counters.map(({ key }) => key)))
    .execute();
  const counted = new Map(rows.map(({ key, attempts }) => [key, attempts]));
  const spent = counters.find(({ key, most }) => (counted.get(key) ?? 0) >= most);
  if (spent) {
    return new Refusal(
      "too-many-attempts",
      `${spent.most} attempts ${spent.what} have failed. Try again in ${WINDOW_MINUTES} minutes.`,
    );
  }
  await addAttempts(tx, counters, 1);
  const fresh = counters.filter(({ key }) => !counted.has(key));
  await tx.sql.insertMany(
    "signInAttempts",
    fresh.map(({ key }) => ({ key, attempts: 1, until: now + WINDOW_MINUTES * 60_000 })),
  );
  return null;
}

/** Counts the attempt before it is made, so that many at once gain nothing. One that is not refused is free. */
export async function limitAttempts<Result>(
  database: CoreDatabase,
  counters: readonly Counter[],
  now: number,
  attempt: () => Promise<Result | Refusal>,
): Promise<Result> {
  accepted(await database.write((tx) => countAttempt(tx, counters, now)));
  const result = accepted(await attempt());
  await database.write((tx) => addAttempts(tx, counters, -1));
  return result;
}
