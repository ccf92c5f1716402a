import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import type { GroupRoles } from "@respool/contracts";
import type { Broker, Logger } from "@respool/runtime";

export interface SingleSignOnSettings {
  /** What the sign-in page calls the provider. */
  label: string;
  issuer: URL;
  clientId: string;
  /** Null for a public client, which PKCE alone protects. */
  clientSecret: string | null;
  scopes: string;
  groupsClaim: string;
  roles: GroupRoles;
  /** How requests reach the provider. */
  fetch: (url: string, init: RequestInit) => Promise<Response>;
}

export interface DemoControl {
  readonly mended: boolean;
  setMended(mended: boolean): Promise<void>;
}

export interface HttpOptions {
  broker: Broker;
  logger: Logger;
  version: string;
  /** Begins and ends with a slash. */
  basePath: string;
  /** `none` gives every caller every grant. */
  auth: "tokens" | "none";
  singleSignOn: SingleSignOnSettings | null;
  publicUrl: URL | null;
  /** Express's `trust proxy`: a number of hops, or a list of addresses and subnets. */
  trustProxy: number | string | null;
  tls: { cert: Buffer; key: Buffer } | null;
  /** The built console. */
  consoleFolder: string;
  /** Who takes the WebSockets at each path below the base path. */
  webSockets: Record<
    string,
    { upgrade(request: IncomingMessage, socket: Duplex, head: Buffer, address: string): void }
  >;
  demo: DemoControl | null;
}
