import { readFileSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import type { HttpOptions, SingleSignOnSettings } from "@respool/bff";
import { proxiedFetch } from "@respool/connectors";
import { type GroupRoles, groupRoles, ROLE_NAMES } from "@respool/contracts";
import type { ServerFlags, SsoFlags } from "./flags.ts";
import { StartupError } from "./startup-error.ts";

function readFlagFile(flag: string, path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new StartupError(`${flag} cannot be read: ${(error as Error).message}`);
  }
}

export function readTls({ tlsCert, tlsKey }: ServerFlags): HttpOptions["tls"] {
  if (tlsCert === undefined && tlsKey === undefined) return null;
  if (tlsCert === undefined || tlsKey === undefined)
    throw new StartupError("Give both --tls-cert and --tls-key.");
  return { cert: readFlagFile("--tls-cert", tlsCert), key: readFlagFile("--tls-key", tlsKey) };
}

export function readAdminToken(): string | null {
  const token = process.env.RESPOOL_ADMIN_TOKEN?.trim() || null;
  if (token && /[^\x21-\x7e]/.test(token)) {
    throw new StartupError("RESPOOL_ADMIN_TOKEN must be printable ASCII without spaces, to fit in a header.");
  }
  return token;
}

function readRoles(text: string): GroupRoles {
  try {
    return groupRoles.parse(JSON.parse(text));
  } catch {
    throw new StartupError(
      `--oidc-roles is invalid. Give JSON such as {"GROUP": {"WORKSPACE or *": "ROLE"}}. The roles are ${ROLE_NAMES.join(", ")}.`,
    );
  }
}

function readSecret(file: string | undefined): string | null {
  const fromVariable = process.env.RESPOOL_OIDC_CLIENT_SECRET?.trim() || null;
  if (file === undefined) return fromVariable;
  if (fromVariable)
    throw new StartupError("Give only one of --oidc-client-secret-file and RESPOOL_OIDC_CLIENT_SECRET.");
  const secret = legacyHookDecode(readFlagFile("--oidc-client-secret-file", file)).trim();
  if (secret === "") throw new StartupError(`--oidc-client-secret-file ${file} is empty.`);
  return secret;
}

/** Asks the provider nothing, so that the server starts while it is away. */
export function readSingleSignOn(flags: SsoFlags & { auth?: string }): SingleSignOnSettings | null {
  const { oidcIssuer, oidcClientId, oidcRoles, oidcScopes = "profile email" } = flags;
  const clientSecret = readSecret(flags.oidcClientSecretFile);
  if (!clientSecret && !Object.keys(flags).some((flag) => flag.startsWith("oidc"))) return null;
  if (!oidcIssuer || !oidcClientId || !oidcRoles) {
    const missing = !oidcIssuer ? "--oidc-issuer" : !oidcClientId ? "--oidc-client-id" : "--oidc-roles";
    throw new StartupError(`Single sign-on needs ${missing} too.`);
  }
  if (flags.auth === "none")
    throw new StartupError("With --auth none nobody signs in. Leave it or --oidc-issuer out.");
  return {
    label: flags.oidcLabel || oidcIssuer.hostname,
    issuer: oidcIssuer,
    clientId: oidcClientId,
    clientSecret,
    scopes: [...new Set(["openid", ...oidcScopes.split(/[\s,]+/).filter(Boolean)])].join(" "),
    groupsClaim: flags.oidcGroupsClaim || "groups",
    roles: readRoles(oidcRoles),
    fetch: proxiedFetch,
  };
}
