import { Refusal } from "@respool/contracts";
import Sqlite from "better-sqlite3";
import { DatabaseDamaged, IN_DOUBT, NOTHING_CHANGED } from "../errors.ts";

const DAMAGED = /^SQLITE_(CORRUPT|NOTADB)/;
const NO_ROOM = /^SQLITE_IOERR_(WRITE|SHMOPEN|SHMSIZE)$/;
const DISK_FAILS = /^SQLITE_(IOERR|CANTOPEN|READONLY)/;

/** For whatever SQLite has thrown. A commit whose flush fails is still in the WAL, where a restart may find it. */
export function asFault(error: unknown, { isCommitting = false } = {}): unknown {
  if (!(error instanceof Sqlite.SqliteError)) return error;
  const { code, message } = error;
  if (code === "SQLITE_FULL")
    return new Refusal("disk-full", "The disk is full, and nothing was changed. Free some space on it.");
  // That is how a quota, a limit on a file's size, or no room for the WAL's index shows. A commit that is not whole in the WAL never counts.
  if (NO_ROOM.test(code))
    return new Refusal(
      "disk-full",
      "The disk takes no more, and nothing was changed. It is full, over a quota or a limit on a file's size, or it fails.",
    );
  if (DAMAGED.test(code)) return new DatabaseDamaged(message);
  const outcome = isCommitting ? IN_DOUBT : NOTHING_CHANGED;
  if (DISK_FAILS.test(code))
    return new Refusal("unavailable", `The server's disk fails (${code}). ${outcome}`);
  if (code.startsWith("SQLITE_BUSY"))
    return new Refusal("unavailable", `Another program has locked the database file. ${outcome}`);
  return error;
}

export function throwAsFault(error: unknown): never {
  throw asFault(error);
}
