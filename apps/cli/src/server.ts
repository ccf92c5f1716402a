import { isIPv6 } from "node:net";

import { type DemoControl, type HttpListener, type HttpOptions, listen } from "@respool/bff";
import { isLoopback } from "@respool/bff/loopback";
import { createOutputs, createSources, createWebhooks } from "@respool/connectors";
import { MB } from "@respool/contracts";
import { Broker, systemClock } from "@respool/runtime";
import { applyAtStart } from "./config/applying/apply-at-start.ts";
import type { ServerFlags } from "./flags.ts";
import { openLogs } from "./logs/open-logs.ts";
import { openStorage } from "./open-storage.ts";
import { CONSOLE_FOLDER, VERSION } from "./package-files.ts";
import { ProtocolListeners } from "./protocol-listeners.ts";
import { readAdminToken, readSingleSignOn, readTls } from "./read-credentials.ts";
import { StartupError } from "./startup-error.ts";

export interface RunningServer {
  url: string;
  /** The link that creates the first administrator, while there is none. */
  setupUrl: string | null;
  /** Where the other protocols listen. */
  notes: string[];
  stop(): Promise<void>;
}

/** How a client in this process reaches the server. */
export interface OwnServer {
  host: string;
  ports: { http: number; stomp?: number };
  basePath: string;
  cert: Buffer | null;
}

/** What runs beside the broker in the demo. `connect` is called once the server listens. */
export type StartDemo = (
  broker: Broker,
) => Promise<DemoControl & { connect(server: OwnServer): Promise<void>; stop(): Promise<void> }>;

const LOOPBACK_OF: Record<string, string> = { "0.0.0.0": "127.0.0.1", "::": "::1" };

async function listenOrExplain(options: HttpOptions, { host, port }: ServerFlags): Promise<HttpListener> {
  try {
    return await listen(options, { host, port });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "EADDRINUSE")
      throw new StartupError(`Port ${port} is taken on ${host}. Choose another with --port.`);
    if (code?.startsWith("ERR_OSSL")) {
      throw new StartupError(`--tls-cert and --tls-key are not a PEM certificate and its key: ${message}`);
    }
    throw new StartupError(`Cannot listen on ${host}, port ${port}: ${message}`);
  }
}

/** Wires the parts together. Whatever has started is stopped again if a later part cannot. */
export async function startServer(
  flags: ServerFlags & { data: string },
  startDemo?: StartDemo,
): Promise<RunningServer> {
  const { host, basePath, auth = "tokens", publicUrl = null, trustProxy = null, allowLinkLocal } = flags;
  if (auth === "none" && !isLoopback(host)) {
    throw new StartupError(
      `--auth none is only for a loopback host, and ${host} is none. Leave one of the two out.`,
    );
  }
  if (publicUrl && publicUrl.pathname !== "/" && publicUrl.pathname.replace(/\/?$/, "/") !== basePath) {
    throw new StartupError(
      `--public-url has the path ${publicUrl.pathname}. Give that as --base-path too, and have the proxy pass it on.`,
    );
  }
  const tls = readTls(flags);
  const adminToken = readAdminToken();
  const singleSignOn = readSingleSignOn(flags);

  const clock = systemClock;

  const storage = await openStorage(flags);
  const { core, peers, dataFolder } = storage;
  const logs = openLogs({ dataFolder, maxMb: flags.logMaxMb, stdout: process.stdout, clock }, console.error);
  const { logger, logWriters } = logs;
  const running: (() => Promise<void>)[] = [];
  const stop = async (): Promise<void> => {
    // Together: the listener waits for long polls, which only the broker's stopping ends.
    await Promise.all(running.map((stopPart) => stopPart()));
    await storage.close();
    await logs.close();
  };
  try {
    const outputs = createOutputs({ clock, allowLinkLocal });
    const maxBodyBytes = Math.round(flags.maxBodyMb * MB);
    const logFlags = {
      level: flags.logLevel,
      generalLog: flags.generalLog,
      messageAudit: flags.messageAudit,
      messageAuditBodies: flags.messageAuditBodies,
    };
    const broker = await Broker.start({
      core,
      peers,
      clock,
      outputs,
      sources: createSources({ clock, allowLinkLocal }),
      webhooks: createWebhooks({ clock, allowLinkLocal }),
      logger,
      logWriters,
      logFlags,
      nodeName: flags.nodeName,
      version: VERSION,
      adminToken,
      maxBodyBytes,
    });
    const protocols = new ProtocolListeners();
    running.push(() => broker.stop().then(() => protocols.close()));
    const applied = flags.configFile ? await applyAtStart(flags.configFile, broker) : [];
    const shownHost = ["0.0.0.0", "::"].includes(host) ? "localhost" : isIPv6(host) ? `[${host}]` : host;
    const demo = (await startDemo?.(broker)) ?? null;
    if (demo) running.push(() => demo.stop());
    const site = {
      version: VERSION,
      consoleFolder: CONSOLE_FOLDER,
      basePath,
      auth,
      singleSignOn,
      publicUrl,
      trustProxy,
      tls,
    };
    const { webSockets } = protocols;
    const listener = await listenOrExplain({ broker, logger, demo, webSockets, ...site }, flags);
    running.push(() => listener.close());
    const ports = { mqtt: flags.mqttPort, stomp: flags.stompPort };
    const notes = await protocols.start(
      { broker, logger, auth, version: VERSION, mqttMaxKeepAliveSeconds: flags.mqttMaxKeepAlive },
      { host, shownHost, ports, tls },
    );
    await demo?.connect({
      host: LOOPBACK_OF[host] ?? host,
      ports: { http: listener.port, stomp: protocols.ports.stomp },
      basePath,
      cert: tls?.cert ?? null,
    });

    const url = `${tls ? "https" : "http"}://${shownHost}:${listener.port}${basePath}`;
    const consoleUrl = new URL(basePath, publicUrl ?? url).href;
    await core.setup.setConsoleAddress(consoleUrl);
    if (singleSignOn) notes.push(`Single sign-on comes back to ${consoleUrl}sso/callback`);
    const needsSetup = auth !== "none" && (await broker.signIn.needsSetup());
    const setupUrl = needsSetup ? `${consoleUrl}setup#${await broker.signIn.newSetupCode()}` : null;
    return { url, setupUrl, notes: [...storage.notes, ...applied, ...notes], stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
