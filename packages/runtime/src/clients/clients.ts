import { type Caller, type Client, type ClientProfileSettings, grantsOn, stopping } from "@respool/contracts";
import { authorise, publicId, storedId, type Touched } from "@respool/core";
import type { Clock } from "../clock.ts";
import type { Recorder } from "../logs/recorder.ts";
import type { Nodes } from "../nodes/nodes.ts";
import type { ChangeFeed } from "../workspaces/change-feed.ts";
import type { Workspaces } from "../workspaces/workspaces.ts";
import { ClientConnection, type Link, type Peer } from "./connection.ts";

const PATIENCE_MS = 5_000;
const CLIENTS: Touched = { kinds: new Set(["clients"]), queues: new Set() };

function clientId(number: number, nodeId: string): string {
  return `${publicId("client", number)}_${nodeId}`;
}

export function readClientId(id: string): { number: number; nodeId: string } {
  const [own = "", nodeId = ""] = id.split("_");
  return { number: storedId("client", own), nodeId };
}

interface ClientsHost {
  clock: Clock;
  nodes: Nodes;
  recorder: Recorder;
}

interface ConnectRequest {
  caller: Caller;
  workspace: string;
  peer: Peer;
  /** What the connection sets differently from its profile. */
  overrides: Partial<ClientProfileSettings>;
  link: Link;
}

/** The clients that are connected to this process. */
export class Clients {
  readonly #host: ClientsHost;
  readonly #workspaces: Workspaces;
  readonly #changes: ChangeFeed;
  readonly #connections = new Map<number, ClientConnection>();
  #lastNumber = 0;
  #stopped = false;

  constructor(host: ClientsHost, workspaces: Workspaces, changes: ChangeFeed) {
    this.#host = host;
    this.#workspaces = workspaces;
    this.#changes = changes;
  }

  /** The caller needs some grant on the workspace. What it may do is checked at each act. */
  async connect({
    caller,
    workspace: name,
    peer,
    overrides,
    link,
  }: ConnectRequest): Promise<ClientConnection> {
    if (grantsOn(caller.grants, name).length === 0) authorise(caller, name, "messages:consume");
    const workspace = await this.#workspaces.open(name);
    const profile = await workspace.profiles.of(caller.name);
    if (this.#stopped) throw stopping();
    const given = Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== undefined));
    // By the time, so that the clients of several nodes can be listed in one order.
    const number = Math.max(this.#lastNumber + 1, this.#host.clock.now() * 1_000);
    this.#lastNumber = number;
    const emit = (event: "connected" | "disconnected"): void =>
      this.#host.recorder.emit(workspace, null, { event, client: connection.label, by: caller.name });
    const connection = new ClientConnection({
      id: clientId(number, this.#host.nodes.id),
      peer,
      link,
      caller,
      workspace,
      profile: { name: profile.name, settings: { ...profile.settings, ...given } },
      nodes: this.#host.nodes,
      onClose: () => {
        this.#connections.delete(number);
        emit("disconnected");
        this.#changes.add(workspace.id, CLIENTS);
      },
    });
    this.#connections.set(number, connection);
    emit("connected");
    this.#changes.add(workspace.id, CLIENTS);
    return connection;
  }

  /** The protocol of each connection to a workspace. */
  protocolsIn(workspace: string): Client["protocol"][] {
    return this.all()
      .filter((one) => one.workspace.name === workspace)
      .map(({ peer }) => peer.protocol);
  }

  /** Of every workspace. */
  all(): ClientConnection[] {
    return [...this.#connections.values()];
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    const closed = Promise.all(this.all().map((connection) => connection.stop(stopping())));
    // A store that fails must not keep the process alive. The next start puts back what was in flight.
    await new Promise((resolve) => {
      const cancelTimer = this.#host.clock.after(PATIENCE_MS, () => resolve(null));
      void closed.then(resolve).then(cancelTimer);
    });
  }
}
