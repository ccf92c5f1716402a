import { Refusal } from "@respool/contracts";

/** The store cannot be opened, for a reason that its message tells an operator how to mend. */
export class StoreError extends Error {
  override readonly name = "StoreError";
}

/** The connection was lost while a transfer committed. */
export class TransferInDoubt extends StoreError {}

export const AFTER_DAMAGE =
  "Stop the server, copy its data folder and check the disk. Then restore a backup.";

export class DamagedFile extends StoreError {
  readonly why: string;

  constructor(path: string, why: string) {
    super(
      `${path} cannot be opened, as it is damaged: ${why}. It was left as it is. ${AFTER_DAMAGE} To start empty, move the folder away.`,
    );
    this.why = why;
  }
}

export class ForeignFile extends StoreError {
  constructor(path: string) {
    super(`${path} is another program's database. Choose another data folder.`);
  }
}

export const NOTHING_CHANGED = "Nothing was changed. Try again shortly.";

/** For a fault during a commit, which may have reached the disk all the same. */
export const IN_DOUBT =
  "This may or may not have been stored. A publish with an idempotency key can be repeated safely.";

/** The database has met a page that is not as it wrote it. */
export class DatabaseDamaged extends Refusal {
  /** In the database's words. */
  readonly why: string;

  constructor(why: string) {
    super("unavailable", `The database is damaged (${why}). Run \`respool check\`, which says what to do.`);
    this.why = why;
  }
}
