import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import type { SingleSignOnSettings } from "@respool/bff";
import { proxiedFetch } from "@respool/connectors";
import { type GroupRoles, groupRoles, ROLE_NAMES } from "@respool/contracts";
import { readFlagFile } from "./read-flag-file.ts";
import type { SsoFlags } from "./sso-flags.ts";
import { StartupError } from "./startup-error.ts";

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
