import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, chownSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";

const NOBODY = 65_534;
/** PostgreSQL and PgBouncer refuse to run as root. */
export const UNPRIVILEGED: { uid?: number; gid?: number } =
  process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};

export function unprivilegedFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "respool-postgres-"));
  if (UNPRIVILEGED.uid) chownSync(folder, NOBODY, NOBODY);
  return folder;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Resolves when the program has printed that it is ready, and rejects with its output if it ends first. */
export function whenReady(child: ChildProcess, ready: RegExp): Promise<void> {
  let output = "";
  return new Promise((resolve, reject) => {
    child.stderr?.setEncoding("utf8").on("data", (text) => {
      output = (output + text).slice(-10_000);
      if (ready.test(output)) resolve();
    });
    child.once("error", reject).once("exit", () => reject(new Error(output)));
  });
}

export async function runSql<Row extends object>(connectionString: string, text: string): Promise<Row[]> {
  const client = new pg.Client({ connectionString });
  await client.connect();
  try {
    return (await client.query<Row>(text)).rows;
  } finally {
    await client.end();
  }
}

export function postgresProgram(name: string): string {
  const postgres = process.env.RESPOOL_POSTGRES;
  if (!postgres)
    throw new Error("Set RESPOOL_POSTGRES to the path of the program postgres, as `npm run test:full` does.");
  return join(dirname(realpathSync(postgres)), name);
}

/** A PostgreSQL server of one's own on loopback, with its default durability. */
export class PostgresServer {
  readonly port: number;
  readonly #folder = unprivilegedFolder();
  readonly #under: readonly string[];
  #process: ChildProcess | null = null;

  private constructor(port: number, under: readonly string[] = []) {
    this.port = port;
    this.#under = under;
  }

  /** `under` is a command that becomes the server, as `strace -D` does. */
  static async create(under: readonly string[] = []): Promise<PostgresServer> {
    const server = new PostgresServer(await freePort(), under);
    await server.#run("initdb", ["-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"]);
    return server.#configureAndStart();
  }

  url(database = "postgres"): string {
    return `postgres://postgres@127.0.0.1:${this.port}/${database}`;
  }

  /** Resolves once commits wait for it. */
  async addSynchronousStandby(): Promise<PostgresServer> {
    const standby = new PostgresServer(await freePort());
    await standby.#run("pg_basebackup", [
      "-d",
      this.url(),
      "--write-recovery-conf",
      "--checkpoint=fast",
      "--no-sync",
    ]);
    await standby.#configureAndStart();
    await runSql(this.url(), "alter system set synchronous_standby_names = '*'");
    await runSql(this.url(), "select pg_reload_conf()");
    for (let asked = 0; asked < 2_000; asked += 1) {
      if (
        (await runSql(this.url(), "select 1 from pg_stat_replication where sync_state = 'sync'")).length > 0
      )
        return standby;
    }
    throw new Error("The standby did not become synchronous.");
  }

  async promote(): Promise<void> {
    await runSql(this.url(), "select pg_promote()");
  }

  async start(): Promise<void> {
    const options = { ...UNPRIVILEGED, cwd: this.#folder };
    const [command = "", ...args] = [...this.#under, postgresProgram("postgres"), "-D", "."];
    this.#process = spawn(command, args, {
      ...options,
      stdio: ["ignore", "ignore", "pipe"],
    });
    await whenReady(this.#process, /ready to accept/);
  }

  /** `crash` writes nothing more, and the next start recovers from the WAL. */
  async stop(how: "cleanly" | "crash"): Promise<void> {
    const child = this.#process;
    this.#process = null;
    if (child?.kill(how === "crash" ? "SIGQUIT" : "SIGINT")) await once(child, "exit");
  }

  async remove(): Promise<void> {
    await this.stop("crash");
    rmSync(this.#folder, { recursive: true, force: true });
  }

  async #run(name: string, args: string[]): Promise<void> {
    await promisify(execFile)(postgresProgram(name), ["-D", this.#folder, ...args], {
      ...UNPRIVILEGED,
      cwd: tmpdir(),
    });
  }

  async #configureAndStart(): Promise<this> {
    const settings = `port = ${this.port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\nmax_connections = 300\n`;
    appendFileSync(join(this.#folder, "postgresql.conf"), settings);
    await this.start();
    return this;
  }
}
