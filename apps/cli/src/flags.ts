import { isIP } from "node:net";
import { isLoopback } from "@respool/bff/loopback";
import { LIMITS, LOG_LEVELS, LOG_TARGETS, type LogLevel, type LogTarget, MB } from "@respool/contracts";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { ConfigFile } from "./config/reading/read-config.ts";

export interface SsoFlags {
  oidcIssuer?: URL;
  oidcClientId?: string;
  oidcClientSecretFile?: string;
  oidcRoles?: string;
  oidcGroupsClaim?: string;
  oidcScopes?: string;
  oidcLabel?: string;
}

function issuer(text: string): URL {
  const url = URL.parse(text);
  const isSafe = url?.protocol === "https:" || (url?.protocol === "http:" && isLoopback(url.hostname));
  if (url && isSafe && !url.username && !url.password) return url;
  throw new InvalidArgumentError("Give a URL that starts with https://, or with http:// on a loopback host.");
}

// In JSON a byte may take six characters, and a string in Node ends at 512 MB.
const LARGEST_BODY_MB = 64;

export interface ServerFlags extends SsoFlags {
  data?: string;
  database?: string;
  nodeName?: string;
  host: string;
  port: number;
  mqttPort?: number | "off";
  mqttMaxKeepAlive?: number;
  stompPort?: number | "off";
  basePath: string;
  auth?: "tokens" | "none";
  publicUrl?: URL;
  trustProxy?: number | string;
  tlsCert?: string;
  tlsKey?: string;
  logLevel?: LogLevel;
  generalLog?: LogTarget;
  messageAudit?: LogTarget;
  messageAuditBodies?: boolean;
  logMaxMb: number;
  maxBodyMb: number;
  allowLinkLocal: boolean;
  /** What `--config` names, once it is read. */
  configFile?: ConfigFile;
}

/** An empty host would mean every address, and an empty folder the current one. */
export function notEmpty(text: string): string {
  if (text.trim() !== "") return text;
  throw new InvalidArgumentError("It must not be empty.");
}

/** Compose files and unit files pass on a variable that has no value as an empty one. */
export function dropEmptyVariables(env: NodeJS.ProcessEnv): void {
  for (const [name, value] of Object.entries(env)) {
    if (name.startsWith("RESPOOL_") && value?.trim() === "") delete env[name];
  }
}

function isProxyAddress(text: string): boolean {
  if (["loopback", "linklocal", "uniquelocal"].includes(text)) return true;
  const [, address = "", bits = "1"] = /^([^/]+)(?:\/([1-9]\d*))?$/.exec(text) ?? [];
  const family = isIP(address);
  return family !== 0 && Number(bits) <= (family === 4 ? 32 : 128);
}

function trustProxy(text: string): number | string {
  if (/^\d+$/.test(text)) return Number(text);
  if (text.split(",").every((one) => isProxyAddress(one.trim()))) return text;
  throw new InvalidArgumentError(
    "Give the number of proxies, such as 1, or their addresses, such as loopback,10.0.0.0/8.",
  );
}

function isPort(text: string): boolean {
  return /^\d{1,5}$/.test(text) && Number(text) <= 65_535;
}

function port(text: string): number {
  if (isPort(text)) return Number(text);
  throw new InvalidArgumentError("Give a number from 0 to 65535; 0 takes any free port.");
}

function portOrOff(text: string): number | "off" {
  if (text === "off") return text;
  if (isPort(text)) return Number(text);
  throw new InvalidArgumentError("Give off, or a number from 0 to 65535; 0 takes any free port.");
}

function keepAliveSeconds(text: string): number {
  if (/^[1-9]\d{0,4}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Give a number of seconds from 1 to 65535.");
}

function basePath(text: string): string {
  const segments = text.split("/").filter(Boolean);
  if (segments.every((segment) => /^[\w~-][\w.~-]*$/.test(segment)))
    return `/${segments.map((one) => `${one}/`).join("")}`;
  throw new InvalidArgumentError("Give a path of letters, digits and - _ . ~, such as /ops/mq/.");
}

function publicUrl(text: string): URL {
  const url = URL.parse(text);
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  throw new InvalidArgumentError("Give a URL that starts with http:// or https://.");
}

function maxBodyMb(text: string): number {
  if (Number(text) > 0 && Number(text) <= LARGEST_BODY_MB) return Number(text);
  throw new InvalidArgumentError(`Give a number above 0, and at most ${LARGEST_BODY_MB}.`);
}

function logTarget(text: string): LogTarget {
  const target = text === "on" ? "file" : LOG_TARGETS.find((one) => one === text);
  if (target) return target;
  throw new InvalidArgumentError("Give file, stdout, both or off.");
}

function logMaxMb(text: string): number {
  if (Number(text) >= 1 && Number(text) <= 1_000_000) return Number(text);
  throw new InvalidArgumentError("Give a number from 1 to 1000000.");
}

// A plain switch would be turned on by RESPOOL_ALLOW_LINK_LOCAL=false.
function onOrOff(text: string): boolean {
  if (/^(true|on|1|false|off|0)$/.test(text)) return /^(true|on|1)$/.test(text);
  throw new InvalidArgumentError("Give true or false.");
}

function flag(flags: string, description: string, parse: (text: string) => unknown): Option {
  return new Option(flags, description).argParser(parse);
}

/** The flags of `serve` and `demo`. A flag beats its `RESPOOL_*` variable, which beats the file. */
export function withServerFlags(command: Command): Command {
  const options = [
    flag("--host <address>", "the address to listen on", notEmpty).default("127.0.0.1"),
    flag("--port <port>", "the port of the API and the console", port).default(8480),
    flag("--mqtt-port <port|off>", "the port of MQTT (default: 1883, if it is free)", portOrOff),
    flag("--mqtt-max-keep-alive <seconds>", "the longest keep-alive of an MQTT 5 client", keepAliveSeconds),
    flag("--stomp-port <port|off>", "the port of STOMP (default: 61613, if it is free)", portOrOff),
    flag("--node-name <name>", "how the console names this node (default: the host's name)", notEmpty),
    flag("--base-path <path>", "the path to serve under, behind a proxy", basePath).default("/"),
    new Option("--auth <mode>", "none needs no sign-in, and is only for a loopback host").choices([
      "tokens",
      "none",
    ]),
    flag("--public-url <url>", "the address that browsers use, behind a proxy", publicUrl),
    flag("--trust-proxy <hops or addresses>", "whose X-Forwarded-* headers to believe", trustProxy),
    new Option("--tls-cert <file>", "a PEM certificate chain, to use TLS on every port"),
    new Option("--tls-key <file>", "its PEM private key"),
    new Option("--log-level <level>", "the least that the general log takes (default: info)").choices(
      LOG_LEVELS,
    ),
    flag(
      "--general-log <file|stdout|both|off>",
      "where each message's life is written (default: file)",
      logTarget,
    ),
    flag(
      "--message-audit <file|stdout|both|off>",
      "where each publish is recorded (default: file)",
      logTarget,
    ),
    flag(
      "--message-audit-bodies [true|false]",
      "add bodies and the values of headers to that record",
      onOrOff,
    ).preset("true"),
    flag("--log-max-mb <size>", "what each of the two logs may take on disk", logMaxMb).default(500),
    flag("--max-body-mb <size>", "the largest message body", maxBodyMb).default(LIMITS.defaultBodyBytes / MB),
    flag("--allow-link-local [true|false]", "let outputs reach link-local addresses", onOrOff)
      .default(false)
      .preset("true"),
    flag("--oidc-issuer <url>", "the OpenID Connect provider, for single sign-on", issuer),
    new Option("--oidc-client-id <id>", "what the provider calls this server"),
    new Option("--oidc-client-secret-file <file>", "holds its secret; or set RESPOOL_OIDC_CLIENT_SECRET"),
    new Option("--oidc-roles <json>", 'roles by group and workspace: {"ops": {"*": "operator"}}'),
    new Option("--oidc-groups-claim <name>", "the claim that lists a user's groups (default: groups)"),
    new Option("--oidc-scopes <scopes>", "what to ask for beside openid (default: profile email)"),
    new Option("--oidc-label <text>", "what the sign-in page calls the provider (default: its host)"),
  ];
  for (const option of options) {
    command.addOption(option.env(`RESPOOL_${option.name().toUpperCase().replaceAll("-", "_")}`));
  }
  return command;
}
