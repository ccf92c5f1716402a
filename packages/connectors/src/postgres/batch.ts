import type { OutgoingMessage, OutputAnswer, PostgresSettings } from "@respool/core";
import type { Pool, PoolClient } from "pg";
import { cannotConnect, DELIVERED, permanent, throttled, transient, unreachable } from "../answers.ts";
import { faultText } from "../network/fault-text.ts";
import { insertStatement, typesStatement } from "./insert-statement.ts";

const TOO_MANY_CONNECTIONS = "53300";

interface ServerError {
  code: string;
  message: string;
}

function isServerError(error: Error): error is Error & ServerError {
  return "severity" in error && "code" in error;
}

/** The error's detail is left out: it quotes the row, which would make a cause of each message. */
function sqlstateAnswer({ code, message }: ServerError, isConnected: boolean): OutputAnswer {
  const error = `PostgreSQL ${code}: ${message}`;
  if (/^(28|42501)/.test(code)) return permanent("permission-lost", error);
  if (code === TOO_MANY_CONNECTIONS) return throttled(error);
  // 25006 is a standby, as after a failover; 53100 a full disk.
  if (!isConnected || /^(080|57P|25006|53100)/.test(code)) return unreachable(error);
  if (/^(08|40|53|55P03|55006|57|58|XX)/.test(code)) return transient(error);
  return permanent(code.startsWith("54") ? "too-large" : "refused", error);
}

/** Whether the other rows of the insert might go in without one. 42501 is also a row security policy. */
function mayBeOneRow({ code }: ServerError): boolean {
  return !/^(42703|42P01|42P10|3F000)$/.test(code);
}

export interface Row {
  message: OutgoingMessage;
  /** Only the first call counts. */
  answer(answer: OutputAnswer): void;
}

/** Rows that go in together, on one connection. With none it only checks the statement. */
export class Batch {
  readonly #settings: PostgresSettings;
  readonly #rows: readonly Row[];
  #report: ((answer: OutputAnswer) => void) | null = null;
  #client: PoolClient | null = null;
  #sent = false;
  #ended = false;

  constructor(settings: PostgresSettings, rows: readonly Row[]) {
    this.#settings = settings;
    this.#rows = rows;
  }

  /** Resolves, when all rows are answered, to the answer for the batch as a whole. */
  run(pool: Promise<Pool>): Promise<OutputAnswer> {
    return new Promise((report) => {
      this.#report = report;
      this.#connectAndInsert(pool).catch((error: Error) => this.abandon(this.#answerTo(error)));
    });
  }

  timeOut(): void {
    const { timeoutMs, url } = this.#settings;
    this.abandon(
      this.#sent
        ? transient(`No answer after ${timeoutMs} ms`)
        : cannotConnect(new URL(url), `no connection after ${timeoutMs} ms`),
    );
  }

  /** Drops the connection, so that what is not committed yet never will be. */
  abandon(answer: OutputAnswer): void {
    this.#finish(answer, "drop");
  }

  async #connectAndInsert(pool: Promise<Pool>): Promise<void> {
    const client = await (await pool).connect();
    if (this.#ended) return client.release();
    this.#client = client;
    // Read for each batch, so that a table can be altered under the output.
    const found = await client.query<{ name: string; type: string }>(typesStatement(this.#settings));
    this.#sent = true;
    const types = new Map(found.rows.map(({ name, type }) => [name, type]));
    this.#finish(await this.#insert(client, types, this.#rows), "keep");
  }

  async #insert(client: PoolClient, types: Map<string, string>, rows: readonly Row[]): Promise<OutputAnswer> {
    const messages = rows.map(({ message }) => message);
    let answer = DELIVERED;
    try {
      // The server does not notice a dropped connection while it waits for a lock.
      await client.query(`begin; set local statement_timeout = ${this.#settings.timeoutMs}`);
      await client.query(insertStatement(this.#settings, types, messages));
      await client.query(rows.length > 0 ? "commit" : "rollback");
    } catch (error) {
      if (!(error instanceof Error && isServerError(error))) throw error;
      answer = this.#answerTo(error);
      if (answer.kind !== "permanent") throw error;
      await client.query("rollback");
      if (rows.length > 1 && mayBeOneRow(error)) {
        const half = rows.length >> 1;
        await this.#insert(client, types, rows.slice(0, half));
        return this.#insert(client, types, rows.slice(half));
      }
    }
    for (const row of rows) row.answer(answer);
    return answer;
  }

  #answerTo(error: Error): OutputAnswer {
    if (isServerError(error)) return sqlstateAnswer(error, this.#client !== null);
    // What one message can provoke is never `unreachable`, or that message would hold the output down.
    if (this.#sent) return transient(`No answer: ${faultText(error)}`);
    return cannotConnect(new URL(this.#settings.url), faultText(error));
  }

  #finish(answer: OutputAnswer, connection: "keep" | "drop"): void {
    if (this.#ended) return;
    this.#ended = true;
    this.#client?.release(connection === "drop");
    for (const row of this.#rows) row.answer(answer);
    this.#report?.(answer);
  }
}
