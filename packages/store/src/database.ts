import { stopping } from "@respool/contracts";
import type { Engine, Sql } from "./engine.ts";
import { Health } from "./health.ts";
import type { RecentRows } from "./recent-rows.ts";

function endOfTurn(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}

/**
 * How work joins a commit:
 *
 * 1. Whoever gathers work from sockets awaits `handOver()`, and then calls the core with all that it has.
 * 2. The first write opens a window, which `close()` ends once all who were gathering have handed over.
 * 3. The window's writes are one transaction and one flush: settlements, then the rest, then claims.
 *
 * No timer delays a lone write. A write that misses a window is in the next: only speed depends on the rule.
 * The two ends share no state, so whatever carries calls to a core on another thread keeps the rule by sending
 * a window's calls in one message, at `close()`.
 */
export const commitWindow = {
  /** Resolves when the sockets have been read. */
  handOver: endOfTurn,
  async close(): Promise<void> {
    // Others may join the hand-over behind this call. They are all ahead of the one after it.
    await commitWindow.handOver();
    await endOfTurn();
  },
};

/** Where an operation goes in its commit. Pages that settling frees are filled again, and a claim finds what has just come. */
const ORDER = { first: 0, any: 1, last: 2 } as const;

/**
 * A commit takes no further operation after this long. With a distant database each costs several round trips,
 * and an unbounded commit would confirm nothing, and keep the other nodes from writing, until its very end.
 */
const LONGEST_GROUP_MS = 250;
const MOST_PRELOADED = 200;

/** What the operations of one commit, or of one read, share. */
export interface Transaction {
  readonly sql: Sql;
  preloadQueues(ids: readonly number[]): Promise<void>;
  /** Writes what the operations have changed only in memory. */
  flush(): Promise<void>;
}

/** How the commits are going, as plain data. */
export type CommitNotice =
  | { kind: "began" }
  | { kind: "committed"; operations: number }
  | { kind: "failed" | "listener-failed"; error: unknown };

interface Operation<Tx> {
  order: number;
  /** The queue that it will read first, if that is known. */
  queueId: number | undefined;
  work: (tx: Tx) => Promise<unknown>;
  resolve: (result: never) => void;
  reject: (error: unknown) => void;
}

/** Runs the store's operations on an engine, with group commit. */
export class Database<Tx extends Transaction> {
  readonly engine: Engine;
  onNotice: (notice: CommitNotice) => void = () => undefined;
  /** Says when a commit has run long enough. */
  readonly #now: () => number;
  readonly #begin: (sql: Sql, recent: RecentRows | null) => Tx;
  readonly #listeners: ((tx: Tx) => void)[] = [];
  #ready: Operation<Tx>[] = [];
  /** Those that the last commit left. They go before any that came later, or claims could wait for ever. */
  #left: Operation<Tx>[] = [];
  #committing: Promise<void> | null = null;
  readonly #health = new Health();
  #closed = false;

  constructor(engine: Engine, begin: (sql: Sql, recent: RecentRows | null) => Tx, now: () => number) {
    this.#now = now;
    this.#begin = begin;
    this.engine = engine;
  }

  read<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result> {
    if (this.#closed) return Promise.reject(stopping());
    return this.engine
      .read((sql) => work(this.#begin(sql, null)))
      .catch((error) => {
        this.#health.note(error);
        throw error;
      });
  }

  /** For one of a long series of reads. SQLite answers at once, so the series would keep sockets and commits waiting. */
  async readNextTurn<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result> {
    await new Promise(setImmediate);
    return this.read(work);
  }

  /** Joins a commit as `commitWindow` says. `work` may be run twice, so it must change nothing but the transaction. */
  write<Result>(
    work: (tx: Tx) => Promise<Result>,
    order: keyof typeof ORDER = "any",
    queueId?: number,
  ): Promise<Result> {
    if (this.#closed) return Promise.reject(stopping());
    return new Promise((resolve, reject) => {
      this.#ready.push({ order: ORDER[order], queueId, work, resolve, reject });
      this.#committing ??= this.#commitAll();
    });
  }

  onCommit(listener: (tx: Tx) => void): void {
    this.#listeners.push(listener);
  }

  ping(): Promise<void> {
    return this.#health.probe(this.engine, (work) => this.write(({ sql }) => work(sql)));
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#committing;
    await this.engine.close();
  }

  async #commitAll(): Promise<void> {
    while (this.#left.length + this.#ready.length > 0) {
      await commitWindow.close();
      const group = this.#left.concat(this.#ready.sort((a, b) => a.order - b.order));
      this.#ready = [];
      this.#left = await this.#commit(group);
    }
    this.#committing = null;
  }

  /** Gives the operations that are still to be done. */
  async #commit(group: Operation<Tx>[]): Promise<Operation<Tx>[]> {
    const { recent } = this.engine;
    let running: Operation<Tx> | undefined;
    let committed: { results: unknown[]; tx: Tx };
    this.onNotice({ kind: "began" });
    try {
      committed = await this.engine.transaction(async (sql) => {
        recent.beginTransaction();
        const tx = this.#begin(sql, recent);
        const results: unknown[] = [];
        await tx.preloadQueues(group.slice(0, MOST_PRELOADED).flatMap(({ queueId }) => queueId ?? []));
        const endAt = this.#now() + LONGEST_GROUP_MS;
        for (running of group) {
          results.push(await running.work(tx));
          if (this.#now() > endAt) break;
        }
        running = undefined;
        await tx.flush();
        return { results, tx };
      });
    } catch (error) {
      this.onNotice({ kind: "failed", error });
      this.#health.note(error);
      // An operation that throws must not abort the others: they go again, first in the next commit.
      for (const { reject } of running ? [running] : group) reject(error);
      return running ? group.filter((operation) => operation !== running) : [];
    }
    const { results, tx } = committed;
    recent.committed();
    this.onNotice({ kind: "committed", operations: results.length });
    for (const [index, result] of results.entries()) group[index]?.resolve(result as never);
    this.#announce(tx);
    return group.slice(results.length);
  }

  /** What has committed stands, so a listener that throws fails neither an operation nor the next listener. */
  #announce(tx: Tx): void {
    for (const listener of this.#listeners) {
      try {
        listener(tx);
      } catch (error) {
        this.onNotice({ kind: "listener-failed", error });
      }
    }
  }
}
