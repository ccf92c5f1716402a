import { Refusal } from "@respool/contracts";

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
