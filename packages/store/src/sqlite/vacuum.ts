import { MB } from "@respool/contracts";
import type { Database } from "better-sqlite3";
import { IDLE, type Progress } from "../steps.ts";
import { PAGE_BYTES } from "./open-database.ts";

const PAGES_PER_STEP = (2 * MB) / PAGE_BYTES;
const SPARE_PAGES = MB / PAGE_BYTES;

/**
 * Shrinks the file while its free space is settled. Doing so while a queue is busy, or a backlog drains,
 * would copy pages that are about to be deleted, and give up others that are about to be needed.
 */
export class Vacuum {
  readonly #database: Database;
  #freePagesBefore = 0;
  #underWay = false;

  constructor(database: Database) {
    this.#database = database;
  }

  step(): Progress {
    const freePages = this.#freePages();
    const hasSettled = Math.abs(freePages - this.#freePagesBefore) <= Math.min(freePages / 20, SPARE_PAGES);
    if (!hasSettled) this.#freePagesBefore = freePages;
    if (freePages > SPARE_PAGES) {
      if (!hasSettled) return IDLE;
      this.#underWay = true;
      this.#database.pragma(`incremental_vacuum(${PAGES_PER_STEP})`);
      const done = freePages - this.#freePages();
      // What others free or take adds up, so that a drain stops it even in portions that are each small.
      this.#freePagesBefore -= done;
      return { done, more: true };
    }
    // The file is cut only by a checkpoint, which an idle broker would not reach by itself.
    if (this.#underWay) this.#database.pragma("wal_checkpoint(TRUNCATE)");
    this.#underWay = false;
    return IDLE;
  }

  #freePages(): number {
    return this.#database.pragma("freelist_count", { simple: true }) as number;
  }
}
