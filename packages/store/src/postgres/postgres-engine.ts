import type { Engine, Sql } from "../engine.ts";
import { StoreError } from "../errors.ts";
import { MIGRATIONS } from "../migrations/list.ts";
import type { PeerStore } from "../peers.ts";
import { RecentRows } from "../recent-rows.ts";
import type { Progress } from "../steps.ts";
import { type Address, parseAddress } from "./address.ts";
import { Connections } from "./connections.ts";
import { EntryVacuum } from "./entry-vacuum.ts";
import { DatabaseAway, sqlState } from "./faults.ts";
import { peerStore } from "./peer-store.ts";
import { postgresSql } from "./postgres-sql.ts";
import { prepare } from "./prepare.ts";
import { reading, writing } from "./transactions.ts";

const NO_PRIVILEGE = "42501";

export function explained(error: unknown, { servers, schema }: Address): unknown {
  const state = sqlState(error);
  if (state === undefined && !(error instanceof DatabaseAway)) return error;
  const why = error instanceof DatabaseAway ? error.why : (error as Error).message;
  const advice =
    state === NO_PRIVILEGE
      ? ` Grant the user CREATE on the database, or create the schema ${schema} with that user as its owner.`
      : why.includes("statement pooling")
        ? " Set PgBouncer's pool_mode to transaction or session."
        : "";
  return new StoreError(
    `PostgreSQL at ${servers.map(({ name }) => name).join(", ")} cannot be used: ${why}.${advice}`,
  );
}

export class PostgresEngine implements Engine {
  readonly peers: PeerStore;
  readonly recent: RecentRows = new RecentRows({ isShared: true });
  readonly #connections: Connections;
  readonly #schema: string;
  readonly #vacuum: EntryVacuum;

  private constructor(connections: Connections, schema: string) {
    this.#connections = connections;
    this.#schema = schema;
    this.#vacuum = new EntryVacuum(connections, schema);
    this.peers = peerStore(connections, schema);
  }

  static async open(url: string): Promise<PostgresEngine> {
    const address = parseAddress(url);
    const connections = new Connections(address);
    try {
      await connections.use("write", (connection) => prepare(connection, address.schema, MIGRATIONS));
    } catch (error) {
      await connections.close();
      throw explained(error, address);
    }
    return new PostgresEngine(connections, address.schema);
  }

  read<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    return this.#connections.use("read", (connection) =>
      reading(connection, this.#schema, () => work(postgresSql(connection, this.#vacuum))),
    );
  }

  async transaction<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    const attempt = (onLateFault?: () => void): Promise<Result> =>
      this.#connections.use("write", (connection) =>
        writing(connection, this.#schema, () => work(postgresSql(connection, this.#vacuum, onLateFault))),
      );
    let hadLateFault = false;
    try {
      return await attempt(() => {
        hadLateFault = true;
      });
    } catch (error) {
      if (!hadLateFault || error instanceof DatabaseAway) throw error;
      // It was rolled back. Statement by statement, the fault shows in the operation that made it.
      return attempt();
    }
  }

  /** PostgreSQL does not tell a client how much room it has. */
  hasRoomFor(_bytes: number): boolean {
    return true;
  }

  /** Giving space back is left to autovacuum, by the settings that the migrations give each table. */
  reclaimSpace(): Promise<Progress> {
    return this.#vacuum.step();
  }

  close(): Promise<void> {
    return this.#connections.close();
  }
}
