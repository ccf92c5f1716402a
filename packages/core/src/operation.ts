import { Refusal } from "@respool/contracts";
import type { CoreDatabase, Tx } from "./tx.ts";

/** Where and when an operation happens. The core has no clock. */
export interface At {
  workspaceId: number;
  now: number;
}

export interface PutOptions {
  /** Refuses to replace one that exists. */
  onlyIfNew?: boolean;
}

/** A query or a command. Its arguments and its result are plain data, which could cross to another thread. */
export type Operation<Args extends unknown[], Result> = (
  database: CoreDatabase,
  ...args: Args
) => Promise<Result>;

/** Reads one committed state. It may throw a refusal. */
export function query<Args extends unknown[], Result>(
  run: (tx: Tx, ...args: Args) => Promise<Result>,
): Operation<Args, Result> {
  return (database, ...args) => database.read((tx) => run(tx, ...args));
}

/**
 * Is atomic, and resolves once it is on disk. It returns its refusal, before it has changed anything, and the
 * caller gets that thrown. A throw inside would roll back, and repeat, every other command of the commit.
 */
export function command<Args extends unknown[], Result>(
  run: (tx: Tx, ...args: Args) => Promise<Result>,
): Operation<Args, Exclude<Result, Refusal>> {
  return async (database, ...args) => {
    const result = await database.write((tx) => run(tx, ...args));
    if (result instanceof Refusal) throw result;
    return result as Exclude<Result, Refusal>;
  };
}
