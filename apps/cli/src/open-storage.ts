import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Core } from "@respool/core";
import { createCore, openDatabase } from "@respool/core";
import { lockFolder, openPostgresStore, openSqliteStore, type PeerStore } from "@respool/store";

interface Storage {
  core: Core;
  peers: PeerStore | null;
  /** This process's alone. Its logs go there. */
  dataFolder: string;
  /** For the operator, at the start. */
  notes: string[];
  close(): Promise<void>;
}

/** Nodes that are started in the same place each get a folder, or they would rotate each other's logs. */
function lockOwnFolder(data: string): { folder: string; lock: { close(): void } } {
  for (let number = 1; ; number += 1) {
    const folder = number === 1 ? data : join(data, `node-${number}`);
    const lock = lockFolder(folder);
    if (lock) return { folder, lock };
  }
}

export async function openStorage({ data, database }: { data: string; database?: string }): Promise<Storage> {
  if (database === undefined) {
    const core = createCore(openDatabase(openSqliteStore({ folder: resolve(data) })));
    return { core, peers: null, dataFolder: resolve(data), notes: [], close: () => core.close() };
  }
  const { folder, lock } = lockOwnFolder(resolve(data));
  const engine = await openPostgresStore(database).catch((error) => {
    lock.close();
    throw error;
  });
  const core = createCore(openDatabase(engine));
  const notes = [`Messages are stored in PostgreSQL, and this node's logs in ${folder}`];
  if (existsSync(join(folder, "respool.db")))
    notes.push("The SQLite database in that folder is not used. `respool migrate` copies it to PostgreSQL.");
  return {
    core,
    peers: engine.peers,
    dataFolder: folder,
    notes,
    close: () => core.close().finally(() => lock.close()),
  };
}
