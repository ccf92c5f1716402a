import type { ChildProcess } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { checkStore } from "@respool/store";
import { runCommand, startServer, type TestServer } from "@respool/testing/start-server";
import { storedRows } from "@respool/testing/stored-rows";
import type { Remains } from "./verdict.ts";

function hasEnded({ exitCode, signalCode }: ChildProcess): boolean {
  return exitCode !== null || signalCode !== null;
}

/** A data folder and perhaps a database, which outlive the processes that are killed on them. */
export class Installation {
  readonly #root = mkdtempSync(join(tmpdir(), "respool-torture-"));
  readonly data = join(this.#root, "data");
  #database: string | undefined;
  #process: ChildProcess | undefined;

  constructor(database?: string) {
    this.#database = database;
  }

  start(): Promise<TestServer> {
    const args = this.#database ? ["--database", this.#database] : [];
    const onSpawn = (child: ChildProcess): void => {
      this.#process = child;
    };
    return startServer({ data: this.data, args, onSpawn });
  }

  /** Kills a server this long after it began to open its store. Resolves with whether it was not yet ready. */
  async killStarting(afterMs: number): Promise<boolean> {
    // The lock's file comes just before the store is opened. Most of a start goes into loading code.
    const lock = join(this.data, "respool.lock");
    rmSync(lock, { force: true });
    const started = this.start().catch((error: Error) => error);
    const child = this.#process as ChildProcess;
    while (!existsSync(lock) && !hasEnded(child)) await sleep(1);
    await sleep(afterMs);
    child.kill("SIGKILL");
    const server = await started;
    if (!(server instanceof Error)) await server.kill("SIGKILL");
    if (child.signalCode !== "SIGKILL") throw new Error("The server ended by itself.", { cause: server });
    return server instanceof Error;
  }

  /** Runs `respool migrate`, and with `kill` ends it after so many lines of progress. Resolves with whether that did. */
  async migrate(to: string, kill?: { afterLines: number; afterMs: number }): Promise<boolean> {
    const run = runCommand(["migrate", "--from", this.data, "--to", to]);
    this.#process = run.child;
    let lines = 0;
    run.child.stderr?.on("data", (text: string) => {
      lines += text.split("\n").length - 1;
      if (kill && lines >= kill.afterLines) setTimeout(() => run.child.kill("SIGKILL"), kill.afterMs);
    });
    await run.catch((error) => {
      // A run that was killed after its commit leaves all the data, as the verdict will check.
      if (error.signal !== "SIGKILL" && !error.stderr.includes("already holds data")) throw error;
    });
    if (!kill) this.#database = to;
    return run.child.signalCode === "SIGKILL";
  }

  async remains(): Promise<Remains> {
    const place = this.#database ? { url: this.#database } : { folder: this.#copy() };
    const { problems } = await checkStore(place);
    return { ...(await storedRows(place)), problems };
  }

  /** To read the original would recover its WAL, and leave the next server nothing to do. */
  #copy(): string {
    const folder = join(this.#root, "copy");
    rmSync(folder, { recursive: true, force: true });
    cpSync(this.data, folder, { recursive: true, filter: (path) => !path.endsWith("logs") });
    return folder;
  }

  remove(): void {
    this.#process?.kill("SIGKILL");
    rmSync(this.#root, { recursive: true, force: true, maxRetries: 3 });
  }
}
