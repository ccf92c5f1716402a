import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { type ServerOptions, startServer, type TestServer } from "./start-server.ts";

export function folderForTest(): string {
  const folder = mkdtempSync(join(tmpdir(), "respool-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The real command, which ends with the test at the latest. */
export async function commandForTest(options: ServerOptions = {}): Promise<TestServer> {
  const server = await startServer(options);
  onTestFinished(server.stop);
  return server;
}
