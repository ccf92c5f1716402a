import { randomInt } from "node:crypto";
import { request as requestHttp } from "node:http";
import { request as requestHttps } from "node:https";
import { connect, type Socket } from "node:net";
import { type ConnectionOptions, connect as connectTls } from "node:tls";
import { type Caller, clientProfileInput, DEFAULT_WORKSPACE, type Grant } from "@respool/contracts";
import { ANYONE } from "@respool/core";
import type { Broker } from "@respool/runtime";
import type { OwnServer } from "../server.ts";

interface DemoSocket {
  readonly destroyed: boolean;
  destroy(): void;
}

/** Trusts the server's own certificate and no other. That names a public host, and not the address used here. */
function pinnedTo(cert: Buffer): ConnectionOptions {
  return { ca: cert, allowPartialTrustChain: true, checkServerIdentity: () => undefined };
}

/** Subscribes with server-sent events, and reads all that comes. */
function subscribeByEvents(server: OwnServer, token: string, query: string): DemoSocket {
  const { host, ports, basePath, cert } = server;
  const options = {
    host,
    port: ports.http,
    path: `${basePath}api/v1/workspaces/default/subscribe?${query}`,
    headers: { Authorization: `Bearer ${token}` },
    agent: false,
  };
  const request = cert ? requestHttps({ ...options, ...pinnedTo(cert) }) : requestHttp(options);
  request.on("response", (response) => response.resume());
  request.on("error", () => request.destroy()).on("close", () => request.destroy());
  return request.end();
}

/** The headers must need no escaping. */
export function stompFrame(command: string, headers: Record<string, string>, body = ""): string {
  const lines = Object.entries(headers).map(([name, value]) => `${name}:${value}`);
  return `${[command, ...lines].join("\n")}\n\n${body}\0`;
}

/** Signs in with STOMP, and reads all that comes. */
function connectByStomp({ host, cert }: OwnServer, port: number, headers: Record<string, string>): Socket {
  const socket = cert ? connectTls({ host, port, ...pinnedTo(cert) }) : connect({ host, port });
  socket.on("error", () => socket.destroy()).resume();
  socket.write(stompFrame("CONNECT", { "accept-version": "1.2", host: "default", ...headers }));
  return socket;
}

const TICK_MS = 1_000;
/** Long enough for a visitor to see that a client was disconnected. */
const RECONNECT_MS = 15_000;

const DEMO: Caller = { ...ANYONE, name: "demo" };

const PROFILES = {
  dispatchers: { members: ["dispatch"], deliverToOne: true },
  packers: { members: ["packing"], deliverToOneOverride: false },
};

interface DemoClient {
  open(): DemoSocket;
  socket?: DemoSocket;
  dueInMs: number;
}

function workOrder(): string {
  const headers = { destination: "/topic/work/orders/pack", "content-type": "application/json" };
  return stompFrame("SEND", headers, JSON.stringify({ order: randomInt(1e6, 1e7), items: randomInt(1, 9) }));
}

/**
 * Real connections to the demo's own server: a dispatcher, two packers who take turns for its work orders, a
 * stand-in for them, and a display that sees every order. Resolves with the function that ends them.
 */
export async function startClients(broker: Broker, server: OwnServer): Promise<() => void> {
  const workspace = await broker.workspaces.open(DEFAULT_WORKSPACE);
  for (const [name, settings] of Object.entries(PROFILES)) {
    await workspace.profiles.put(name, clientProfileInput.parse(settings), DEMO.name);
  }
  const tokenFor = async (name: string, grant: Grant): Promise<string> =>
    (await broker.tokens.create({ name, grants: { [DEFAULT_WORKSPACE]: [grant] } }, DEMO)).token;
  const dispatch = await tokenFor("dispatch", "messages:publish");
  const packing = await tokenFor("packing", "messages:consume");
  const display = await tokenFor("floor display", "messages:consume");

  // Without sign-in no client has a name that a profile could list, so each also asks for its settings.
  const openers: (() => DemoSocket)[] = [];
  let dispatcher: Socket | undefined;
  const port = server.ports.stomp;
  if (port !== undefined) {
    for (const id of ["packer-1", "packer-2"]) {
      openers.push(() => {
        const socket = connectByStomp(server, port, {
          passcode: packing,
          "client-id": id,
          "dto-override": "false",
        });
        socket.write(stompFrame("SUBSCRIBE", { id: "orders", destination: "/topic/work/orders/>" }));
        return socket;
      });
    }
    openers.push(() => {
      const headers = { passcode: dispatch, "client-id": "dispatcher", "deliver-to-one": "true" };
      dispatcher = connectByStomp(server, port, headers);
      return dispatcher;
    });
  }
  openers.push(
    () =>
      subscribeByEvents(server, packing, "topic=work/orders/%3E&override=false&priority=2&clientId=stand-in"),
    () => subscribeByEvents(server, display, "topic=*/orders/%3E&clientId=display"),
  );

  // One a tick, so that they are listed in this order.
  const clients = openers.map((open, index): DemoClient => ({ open, dueInMs: index * TICK_MS }));
  const timer = setInterval(() => {
    if (dispatcher?.writable) dispatcher.write(workOrder());
    for (const client of clients) {
      if (client.socket && !client.socket.destroyed) continue;
      if (client.dueInMs > 0) client.dueInMs -= TICK_MS;
      else Object.assign(client, { socket: client.open(), dueInMs: RECONNECT_MS });
    }
  }, TICK_MS);
  return () => {
    clearInterval(timer);
    for (const { socket } of clients) socket?.destroy();
  };
}
