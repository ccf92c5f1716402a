import { closeSync, cpSync, fsyncSync, mkdtempSync, openSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type ServerOptions, startServer } from "@respool/testing/start-server";
import type { Bench } from "./harness.ts";
import { LeanClient } from "./lean-client.ts";

/** A data folder that outlives its servers. */
export async function withData<Outcome>(use: (data: string) => Promise<Outcome>): Promise<Outcome> {
  const data = mkdtempSync(join(tmpdir(), "respool-bench-"));
  try {
    return await use(data);
  } finally {
    rmSync(data, { recursive: true, force: true });
  }
}

/** For a folder whose server has stopped in good order. */
export function withCopyOf<Outcome>(data: string, use: (copy: string) => Promise<Outcome>): Promise<Outcome> {
  return withData((copy) => {
    const path = join(copy, "respool.db");
    cpSync(join(data, "respool.db"), path);
    // Or the server's first checkpoint would wait for the whole copy to reach the disk.
    const file = openSync(path, "r+");
    fsyncSync(file);
    closeSync(file);
    return use(copy);
  });
}

/** Runs a server on a folder, and ends it with `endWith`. */
export async function withServerOn<Outcome>(
  { endWith = "SIGTERM", ...options }: ServerOptions & { data: string; endWith?: NodeJS.Signals },
  use: (bench: Bench, readyMs: number) => Promise<Outcome>,
): Promise<Outcome> {
  const start = performance.now();
  const server = await startServer(options);
  const client = new LeanClient(server);
  try {
    await client.call("GET", "");
    return await use({ server, client }, performance.now() - start);
  } finally {
    await client.close();
    await server.kill(endWith);
  }
}
