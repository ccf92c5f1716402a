import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { type HttpOptions, listen } from "@respool/bff";
import { openLogs } from "@respool/cli/open-logs";
import { ProtocolListeners } from "@respool/cli/protocol-listeners";
import { createOutputs, createSources, createWebhooks } from "@respool/connectors";
import { createCore, openDatabase } from "@respool/core";
import type { ProtocolOptions } from "@respool/protocols";
import { Broker } from "@respool/runtime";
import { openPostgresStore, openSqliteStore } from "@respool/store";
import { ManualClock } from "@respool/testing/manual-clock";
import { ApiClient } from "./clients/api-client.ts";

const HOST = "127.0.0.1";

export interface LocalServer {
  url: string;
  ports: { mqtt: number; stomp: number };
  adminToken: string;
  api: ApiClient;
  broker: Broker;
  clock: ManualClock;
  /** The data folder. */
  data: string;
  disk: { freeBytes: number };
  /** The errors that it has logged. */
  logged: string[];
  /** Stops it, lets time pass, and starts it on the same data. `url`, `ports`, `api` and `broker` change. */
  restart(downForMs?: number): Promise<void>;
}

interface Surroundings {
  /** Removed at the end. */
  folder?: string;
  now?: number;
  overrides?: Partial<Parameters<typeof Broker.start>[0]>;
}

type Started = Pick<LocalServer, "url" | "ports" | "api" | "broker">;

/** Imports no test runner, so that browser tests can use it too. Without `database`, the store is SQLite. */
export async function startLocalServer(
  site: Partial<HttpOptions & ProtocolOptions>,
  atEnd: (stop: () => Promise<void>) => void,
  database?: string,
  { folder = mkdtempSync(join(tmpdir(), "respool-test-")), now, overrides }: Surroundings = {},
): Promise<LocalServer> {
  const disk = { freeBytes: Infinity };
  const clock = new ManualClock(now);
  const logged: string[] = [];

  const adminToken = "test-admin-token";
  let stop = async (): Promise<void> => undefined;

  async function start(): Promise<Started> {
    const engine = database
      ? await openPostgresStore(database)
      : openSqliteStore({ folder, freeBytes: () => disk.freeBytes });
    const core = createCore(openDatabase(engine, () => clock.now()));
    const logs = openLogs(
      { dataFolder: folder, maxMb: 50, stdout: new PassThrough().resume(), clock },
      (line) => logged.push(line),
    );
    const { logger, logWriters } = logs;
    const outputs = createOutputs({ clock, allowLinkLocal: false });
    const webhooks = createWebhooks({ clock, allowLinkLocal: false });
    const sources = createSources({ clock, allowLinkLocal: false });
    const broker = await Broker.start({
      core,
      peers: engine.peers,
      clock,
      outputs,
      sources,
      webhooks,
      logger,
      logWriters,
      adminToken,
      ...overrides,
    });
    const protocols = new ProtocolListeners();
    const options: HttpOptions = {
      broker,
      logger,
      version: "0.0.0",
      basePath: "/",
      auth: "tokens",
      singleSignOn: null,
      publicUrl: null,
      trustProxy: null,
      tls: null,
      consoleFolder: join(folder, "no-console"),
      webSockets: protocols.webSockets,
      demo: null,
      ...site,
    };
    const listener = await listen(options, { host: HOST, port: 0 });
    await protocols.start(options, {
      host: HOST,
      shownHost: HOST,
      ports: { mqtt: 0, stomp: 0 },
      tls: options.tls,
    });
    stop = async () => {
      await Promise.all([broker.stop().then(() => protocols.close()), listener.close()]);
      await core.close();
      await logs.close();
    };
    const url = `http://${HOST}:${listener.port}${options.basePath}`;
    const { mqtt = 0, stomp = 0 } = protocols.ports;
    return { url, ports: { mqtt, stomp }, api: new ApiClient(url, adminToken), broker };
  }

  const server: LocalServer = {
    ...(await start()),
    adminToken,
    clock,
    data: folder,
    disk,
    logged,
    async restart(downForMs = 0) {
      await stop();
      clock.advance(downForMs);
      Object.assign(server, await start());
    },
  };
  atEnd(async () => {
    await stop();
    rmSync(folder, { recursive: true });
  });
  return server;
}
