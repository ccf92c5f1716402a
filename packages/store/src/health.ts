import { Refusal } from "@respool/contracts";
import type { Engine, Sql } from "./engine.ts";
import { DatabaseDamaged } from "./errors.ts";
import { bodyColumns } from "./message-columns.ts";

/** More than a full disk has left in its half-used pages. */
const TRIAL_BYTES = 256 * 1_024;

async function tryStoring(sql: Sql): Promise<void> {
  // No row has this id.
  const id = 0;
  const unset = { sentToQueueId: null, originalId: null, contentType: null, headers: null, properties: null };
  const row = { id, refs: 0, logged: 0 as const, publishedAt: 0, ttlMs: 0, size: 0, topic: "", ...unset };
  await sql.insertMany("messages", [{ ...row, ...bodyColumns(Buffer.alloc(TRIAL_BYTES), row) }]);
  await sql.db.deleteFrom("messages").where("id", "=", id).execute();
}

/** Whether the store can take messages, by the faults that it has met. */
export class Health {
  #damage: DatabaseDamaged | null = null;
  #faults = 0;
  #faultsPassed = 0;

  note(error: unknown): void {
    if (error instanceof DatabaseDamaged) this.#damage ??= error;
    else if (!(error instanceof Refusal) || error.code === "disk-full" || error.code === "unavailable")
      this.#faults += 1;
  }

  /** Throws the reason if it cannot. Damage does not pass, although the next query may not meet it. */
  async probe(
    engine: Engine,
    write: (work: (sql: Sql) => Promise<boolean>) => Promise<boolean>,
  ): Promise<void> {
    if (this.#damage) throw this.#damage;
    const faults = this.#faults;
    const hasRoom = await write(async (sql) => {
      if (!engine.hasRoomFor(0)) return false;
      // Only a commit that needs room can show that a fault has passed.
      if (faults > this.#faultsPassed) await tryStoring(sql);
      else await sql.db.selectFrom("sequence").select("next").execute();
      return true;
    });
    if (!hasRoom)
      throw new Refusal(
        "disk-full",
        "The server's disk is nearly full, so publishes are refused. Free some space, or consume or discard messages.",
      );
    this.#faultsPassed = faults;
  }
}
