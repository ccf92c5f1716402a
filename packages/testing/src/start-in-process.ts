import type { HttpOptions } from "@respool/bff";
import type { ProtocolOptions } from "@respool/protocols";
import { systemClock } from "@respool/runtime";
import { newSchema } from "@respool/testing/shared-postgres";
import { afterAll, onTestFinished } from "vitest";
import { type LocalServer, startLocalServer } from "./local-server.ts";
import type { StoreName } from "./stores.ts";

export type { LocalServer };

/** The HTTP server on a real store, with a clock that the test moves. */
export function serverForTest(site: Partial<HttpOptions & ProtocolOptions> = {}): Promise<LocalServer> {
  return startLocalServer(site, onTestFinished);
}

/** The same on the system's clock, for a client that waits for the server's timers. */
export function serverInRealTime(): Promise<LocalServer> {
  return startLocalServer({}, onTestFinished, undefined, { overrides: { clock: systemClock } });
}

export function serverForFile(site: Partial<HttpOptions> = {}): Promise<LocalServer> {
  return startLocalServer(site, afterAll);
}

export async function serverOn(store: StoreName): Promise<LocalServer> {
  if (store === "SQLite") return serverForTest();
  const schema = await newSchema();
  onTestFinished(schema.remove);
  return startLocalServer({}, onTestFinished, schema.url);
}
