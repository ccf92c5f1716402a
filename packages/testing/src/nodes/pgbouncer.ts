import { spawn } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, UNPRIVILEGED, unprivilegedFolder, whenReady } from "@respool/testing/postgres-server";
import { onTestFinished } from "vitest";

/** Starts PgBouncer in front of a database, and gives the address that leads through it. */
export async function throughPgBouncer(database: string, mode: "transaction" | "statement"): Promise<string> {
  const program = process.env.RESPOOL_PGBOUNCER;
  if (!program)
    throw new Error("Set RESPOOL_PGBOUNCER to the path of pgbouncer, as `npm run test:full` does.");
  const url = new URL(database);
  const port = await freePort();
  const folder = unprivilegedFolder();
  const settings = [
    "[databases]",
    `* = host=${url.hostname} port=${url.port} user=${url.username}`,
    "[pgbouncer]",
    "listen_addr = 127.0.0.1",
    `listen_port = ${port}`,
    "unix_socket_dir =",
    "auth_type = any",
    `pool_mode = ${mode}`,
    // So that a client's transactions do land in different sessions.
    "server_round_robin = 1",
  ];
  writeFileSync(join(folder, "pgbouncer.ini"), settings.join("\n"));
  const child = spawn(program, ["pgbouncer.ini"], {
    ...UNPRIVILEGED,
    cwd: folder,
    stdio: ["ignore", "ignore", "pipe"],
  });
  onTestFinished(() => {
    child.kill("SIGKILL");
    rmSync(folder, { recursive: true });
  });
  await whenReady(child, /process up/);
  url.port = `${port}`;
  return url.href;
}
