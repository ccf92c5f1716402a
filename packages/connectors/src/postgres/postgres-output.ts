import type { Socket } from "node:net";
import type { OutgoingMessage, Output, OutputAnswer, PostgresSettings } from "@respool/core";
import type { Clock } from "@respool/runtime";
import type { Pool } from "pg";
import { CLOSED, withoutPassword } from "../answers.ts";
import { type AddressGuard, hostOf } from "../network/address-guard.ts";
import { guardedSocket } from "../network/guarded-socket.ts";
import { Batch, type Row } from "./batch.ts";

const DEFAULT_PORT = 5432;

/** Each open socket is in `sockets`, as a pool ends only those that are idle. */
async function openPool(
  settings: PostgresSettings,
  guard: AddressGuard,
  sockets: Set<Socket>,
): Promise<Pool> {
  const { default: pg } = await import("pg");
  const url = new URL(settings.url);
  const sslmode = url.searchParams.get("sslmode") ?? "disable";
  const pool = new pg.Pool({
    host: hostOf(url),
    user: decodeURIComponent(url.username),
    database: decodeURIComponent(url.pathname.slice(1)),
    // As a function, or the driver would fall back on this server's own PGPASSWORD or password file.
    password() {
      if (settings.password === null) throw new Error("it asks for a password, and the output has none");
      return settings.password;
    },
    ssl: sslmode !== "disable" && { rejectUnauthorized: sslmode === "verify-full" },
    application_name: "respool-output",
    // An insert that waited for a connection would look like an outage.
    max: settings.concurrency,
    // The insert times out first. This ends sockets that are still connecting.
    connectionTimeoutMillis: settings.timeoutMs + 1_000,
    stream() {
      const socket = guardedSocket(url, DEFAULT_PORT, guard);
      sockets.add(socket);
      return socket.once("close", () => sockets.delete(socket));
    },
  });
  // A lost connection also fails its query, or leaves the pool if it is idle. Unheard, it would end the process.
  return pool.on("error", () => undefined).on("connect", (client) => client.on("error", () => undefined));
}

export class PostgresOutput implements Output {
  readonly #settings: PostgresSettings;
  readonly #clock: Clock;
  readonly #guard: AddressGuard;
  readonly #sockets = new Set<Socket>();
  readonly #batches = new Set<Batch>();
  readonly #ready: Row[] = [];
  #pool: Promise<Pool> | null = null;
  #closed = false;

  constructor(settings: PostgresSettings, { clock, guard }: { clock: Clock; guard: AddressGuard }) {
    this.#settings = settings;
    this.#clock = clock;
    this.#guard = guard;
  }

  async send(message: OutgoingMessage): Promise<OutputAnswer> {
    const answered = new Promise<OutputAnswer>((answer) => this.#ready.push({ message, answer }));
    // The messages of one claim are sent in one turn, and so share an insert without waiting for it.
    if (this.#ready.length === 1) queueMicrotask(() => void this.#run(this.#ready.splice(0)));
    return withoutPassword(await answered, this.#settings.password);
  }

  async check(): Promise<OutputAnswer> {
    return withoutPassword(await this.#run([]), this.#settings.password);
  }

  async close(): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    for (const batch of this.#batches) batch.abandon(CLOSED);
    const ended = (await this.#pool)?.end();
    for (const socket of this.#sockets) socket.destroy();
    await ended;
  }

  async #run(rows: Row[]): Promise<OutputAnswer> {
    if (this.#closed) {
      for (const row of rows) row.answer(CLOSED);
      return CLOSED;
    }
    this.#pool ??= openPool(this.#settings, this.#guard, this.#sockets);
    const batch = new Batch(this.#settings, rows);
    this.#batches.add(batch);
    const cancelTimer = this.#clock.after(this.#settings.timeoutMs, () => batch.timeOut());
    const answer = await batch.run(this.#pool);
    cancelTimer();
    this.#batches.delete(batch);
    return answer;
  }
}
