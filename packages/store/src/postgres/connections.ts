import type pg from "pg";
import type { Address } from "./address.ts";
import { asFault, DatabaseAway } from "./faults.ts";
import { CONNECT_WITHIN_MS, type Purpose, ServerPools } from "./server-pools.ts";
import { toParameter } from "./values.ts";

/** A server that says nothing for this long is taken to be gone. */
const ANSWER_WITHIN_MS = 20_000;

/** A connection, for as long as one piece of work has it. */
export class PostgresConnection {
  readonly client: pg.PoolClient;
  /** It cannot be used again. */
  isBroken = false;

  readonly #server: ServerPools;

  constructor(client: pg.PoolClient, server: ServerPools) {
    this.client = client;
    this.#server = server;
  }

  /** Without `values` the text may hold several statements, and the result is the last one's. */
  async query<Row extends object>(
    text: string,
    values?: readonly unknown[],
    timeoutMs = ANSWER_WITHIN_MS,
  ): Promise<pg.QueryResult<Row>> {
    // Unnamed, as a pooler may give each transaction another session.
    const query = { text, values: values?.map(toParameter), query_timeout: timeoutMs };
    // All that is asked before the first wait for an answer leaves in one write.
    const { stream } = this.client.connection;
    stream.cork();
    process.nextTick(() => stream.uncork());
    try {
      const result = await this.#server.answerTo(this.client.query<Row>(query));
      return Array.isArray(result) ? result.at(-1) : result;
    } catch (error) {
      const fault = asFault(error);
      this.isBroken ||= fault instanceof DatabaseAway && (error as pg.DatabaseError).code !== "55P03";
      throw fault;
    }
  }
}

/** Connections to whichever of the servers is the primary. */
export class Connections {
  #servers: ServerPools[];
  readonly #checked = new WeakSet<pg.PoolClient>();

  constructor({ servers }: Address) {
    this.#servers = servers.map((server) => new ServerPools(server));
  }

  async use<Result>(
    purpose: Purpose,
    work: (connection: PostgresConnection) => Promise<Result>,
  ): Promise<Result> {
    const connection = await this.#open(purpose);
    try {
      return await work(connection);
    } finally {
      connection.client.release(connection.isBroken);
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.#servers.map((server) => server.close()));
  }

  async #open(purpose: Purpose): Promise<PostgresConnection> {
    const reasons = new Set<string>();
    for (const server of this.#servers) {
      try {
        const connection = await this.#connect(server, purpose);
        if (server !== this.#servers[0])
          this.#servers = [server, ...this.#servers.filter((other) => other !== server)];
        return connection;
      } catch (error) {
        reasons.add(error instanceof DatabaseAway ? error.why : (error as Error).message);
      }
    }
    throw new DatabaseAway([...reasons].join("; "));
  }

  async #connect(server: ServerPools, purpose: Purpose): Promise<PostgresConnection> {
    const connection = new PostgresConnection(await server.connect(purpose), server);
    if (this.#checked.has(connection.client)) return connection;
    try {
      const { rows } = await connection.query<{ standby: boolean }>(
        'select pg_is_in_recovery() as "standby"',
        [],
        CONNECT_WITHIN_MS,
      );
      if (rows[0]?.standby) throw new DatabaseAway("the server is a standby");
    } catch (error) {
      connection.client.release(true);
      throw error;
    }
    this.#checked.add(connection.client);
    return connection;
  }
}
