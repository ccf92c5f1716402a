import { Refusal } from "@respool/contracts";
import pg from "pg";
import { DatabaseDamaged, NOTHING_CHANGED } from "../errors.ts";

const DISK_FULL = "53100";
/** Of a table, and of an index. */
const DAMAGED = ["XX001", "XX002"];
/** Connection, authorisation, resources, an operator's intervention, input and output; a standby; a timeout. */
const AWAY = /^(08|28|3D|53|57|58|25006|25P03|55P03)/;

/** The database did not answer, or did not do the work for a reason that is not the work's. */
export class DatabaseAway extends Refusal {
  /** In the driver's or the server's words. */
  readonly why: string;

  constructor(why: string, outcome: string = NOTHING_CHANGED) {
    super("unavailable", `The database is not available (${why}). ${outcome}`);
    this.why = why;
  }
}

export function sqlState(error: unknown): string | undefined {
  return error instanceof pg.DatabaseError ? error.code : undefined;
}

/** For whatever the driver has thrown. */
export function asFault(error: unknown): unknown {
  const state = sqlState(error);
  if (state === DISK_FULL)
    return new Refusal(
      "disk-full",
      "The database's disk is full, and nothing was changed. Free some space on it.",
    );
  if (state !== undefined && DAMAGED.includes(state)) return new DatabaseDamaged((error as Error).message);
  if (state !== undefined && !AWAY.test(state)) return error;
  const { message, code } = error as NodeJS.ErrnoException;
  if (message.includes("client password must be")) return new DatabaseAway("the server needs a password");
  // A system error's message names the address, which a publisher need not learn.
  return new DatabaseAway(state === undefined ? (code ?? message) : message);
}
