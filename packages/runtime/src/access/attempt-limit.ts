import { Refusal } from "@respool/contracts";
import type { AttemptCounter, UserRecord } from "@respool/core";
import { hashSecret, nameKey } from "@respool/core";
import type { Context } from "../context.ts";

const WINDOW_MINUTES = 5;
const MOST_FROM_ADDRESS = 10;
// More than one address can use up, so that one stranger alone keeps nobody out.
const MOST_FOR_NAME = 30;

type Counter = AttemptCounter & { what: string };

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

/** Counts the attempt before it is made, so that many at once gain nothing. One that succeeds is free. */
export async function limitAttempts<Result>(
  { store, clock }: Context,
  counters: readonly Counter[],
  guess: () => Promise<Result>,
): Promise<Result> {
  const now = clock.now();
  const spent = await store.access.countAttempt(counters, now, now + WINDOW_MINUTES * 60_000);
  if (spent) {
    throw new Refusal(
      "too-many-attempts",
      `${spent.most} attempts ${spent.what} have failed. Try again in ${WINDOW_MINUTES} minutes.`,
    );
  }
  const result = await guess();
  await store.access.uncountAttempt(counters);
  return result;
}
