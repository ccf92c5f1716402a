import { type CoreDatabase, isReplayed, openDatabase } from "@respool/core";
import { PostgresEngine, SqliteEngine } from "@respool/store";

export interface StoredCopy {
  messageId: number;
  queue: string;
  place: "entries" | "failures" | "overflow";
  replayed: boolean;
}

export interface StoredRows {
  messages: { id: number; topic: string; logged: boolean; body: Buffer }[];
  copies: StoredCopy[];
  /** Their types. */
  runningJobs: string[];
}

function read(database: CoreDatabase): Promise<StoredRows> {
  return database.read(async ({ db }) => {
    const queues = await db.selectFrom("queues").select(["id", "name"]).execute();
    const names = new Map<number | null, string>(queues.map(({ id, name }) => [id, name]));
    const copies: StoredCopy[] = [];
    for (const row of await db.selectFrom("entries").select(["messageId", "queueId", "position"]).execute()) {
      const queue = names.get(row.queueId) ?? "";
      copies.push({ messageId: row.messageId, queue, place: "entries", replayed: isReplayed(row) });
    }
    for (const place of ["failures", "overflow"] as const) {
      for (const row of await db.selectFrom(place).select(["messageId", "queueId"]).execute())
        copies.push({
          messageId: row.messageId,
          queue: names.get(row.queueId) ?? "",
          place,
          replayed: false,
        });
    }
    const columns = ["id", "topic", "logged", "bodyStart", "bodyRest"] as const;
    const messages = (await db.selectFrom("messages").select(columns).execute()).map((row) => ({
      id: row.id,
      topic: row.topic,
      logged: row.logged === 1,
      body: row.bodyRest ? Buffer.concat([row.bodyStart, row.bodyRest]) : row.bodyStart,
    }));
    const jobs = await db.selectFrom("jobs").select("type").where("state", "=", "running").execute();
    return { messages, copies, runningJobs: jobs.map(({ type }) => type) };
  });
}

/** Every message and copy in a store on which no server runs. */
export async function storedRows(at: { folder: string } | { url: string }): Promise<StoredRows> {
  const database = openDatabase("url" in at ? await PostgresEngine.open(at.url) : new SqliteEngine(at));
  return read(database).finally(() => database.close());
}
