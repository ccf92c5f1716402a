import pg from "pg";
import type { Server } from "./address.ts";
import { asFault, DatabaseAway } from "./faults.ts";
import { VALUE_TYPES } from "./values.ts";

export const CONNECT_WITHIN_MS = 3_000;
/** A server that was found silent is not tried for this long, so that a run of steps fails at once. */
const REST_MS = 1_000;
/** When queries wait and nothing has been heard for this long, a new connection finds out if the server is there. */
const PROBE_AFTER_MS = 1_500;
const SILENT = "no answer";
/** The driver gives this fault no code. */
const CONNECT_TIMEOUT = "timeout expired";

/** Apart, so that a burst of reads cannot keep a commit or a heartbeat waiting. */
const POOL_SIZES = { read: 4, write: 1, peers: 3, upkeep: 2, probe: 1 };
export type Purpose = keyof typeof POOL_SIZES;

/** The connections to one server. */
export class ServerPools {
  readonly #server: Server;
  readonly #pools = new Map<Purpose, pg.Pool>();
  readonly #clients = new Set<pg.Client>();
  readonly #waiting = new Set<(why: unknown) => void>();
  readonly #watch: NodeJS.Timeout;
  #unanswered = 0;
  #isProbing = false;
  /** The last answer, or the question that began a wait. */
  #quietSince = -Infinity;
  #foundSilentAt = -Infinity;

  constructor(server: Server) {
    this.#server = server;
    this.#watch = setInterval(() => {
      if (this.#unanswered > 0 && !this.#isProbing && this.#isQuietFor(PROBE_AFTER_MS)) void this.#probe();
    }, PROBE_AFTER_MS / 3).unref();
  }

  async answerTo<Result>(query: Promise<Result>): Promise<Result> {
    if (this.#unanswered++ === 0) this.#quietSince = performance.now();
    try {
      const result = await query;
      this.#quietSince = performance.now();
      return result;
    } finally {
      this.#unanswered -= 1;
    }
  }

  connect(purpose: Purpose): Promise<pg.PoolClient> {
    if (performance.now() - this.#foundSilentAt < REST_MS) return Promise.reject(new DatabaseAway(SILENT));
    const pool = this.#pools.get(purpose) ?? this.#newPool(POOL_SIZES[purpose]);
    this.#pools.set(purpose, pool);
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject);
      pool.connect().then(
        (client) => (this.#waiting.delete(reject) ? resolve(client) : client.release(true)),
        (error: Error) => {
          const isSilent = error.message === CONNECT_TIMEOUT && this.#isQuietFor(PROBE_AFTER_MS);
          if (isSilent && this.#waiting.has(reject)) this.#dropAll();
          this.#waiting.delete(reject);
          reject(asFault(error));
        },
      );
    });
  }

  /** For when no work is left. A silent server would never answer a polite goodbye. */
  async close(): Promise<void> {
    clearInterval(this.#watch);
    await this.#endPools();
    this.#cutSockets();
  }

  #isQuietFor(ms: number): boolean {
    return performance.now() - this.#quietSince >= ms;
  }

  /** `connect` acts on silence. Any other fault is for the queries to report. */
  async #probe(): Promise<void> {
    this.#isProbing = true;
    await this.connect("probe").then(
      (client) => client.release(true),
      () => undefined,
    );
    this.#quietSince = performance.now();
    this.#isProbing = false;
  }

  /** A host that has vanished closes nothing. Each query, and each caller in line, would wait out a timeout of its own. */
  #dropAll(): void {
    this.#foundSilentAt = performance.now();
    for (const reject of this.#waiting) reject(new DatabaseAway(SILENT));
    this.#waiting.clear();
    void this.#endPools();
    this.#cutSockets();
  }

  #endPools(): Promise<unknown> {
    const ended = [...this.#pools.values()].map((pool) => pool.end());
    this.#pools.clear();
    return Promise.all(ended);
  }

  #cutSockets(): void {
    for (const client of this.#clients) client.connection.stream.destroy();
  }

  #newPool(max: number): pg.Pool {
    const clients = this.#clients;
    const pool = new pg.Pool({
      connectionString: this.#server.connectionString,
      max,
      types: VALUE_TYPES,
      application_name: "respool",
      keepAlive: true,
      pipeline: true,
      idleTimeoutMillis: 60_000,
      // The pool's own setting of this name would also limit the wait for a connection that is in use.
      Client: class extends pg.Client {
        constructor(config?: pg.ClientConfig) {
          super({ ...config, connectionTimeoutMillis: CONNECT_WITHIN_MS });
          clients.add(this);
          // The next query reports it. Unheard, it would end the process.
          this.on("error", () => undefined).on("end", () => clients.delete(this));
        }
      },
    });
    return pool.on("error", () => undefined);
  }
}
