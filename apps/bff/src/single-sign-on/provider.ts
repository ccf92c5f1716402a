import type { ProviderIdentity } from "@respool/core";
import * as oidc from "openid-client";
import type { SingleSignOnSettings } from "../options.ts";
import { type Claims, grantsOfGroups, groupsIn, nameIn } from "./claims.ts";
import type { PendingSignIn } from "./pending-sign-in.ts";

const TIMEOUT_SECONDS = 10;

/** Basic is the default of OpenID Connect Discovery, section 3. */
function authenticateWith(secret: string | null): oidc.ClientAuth {
  if (secret === null) return oidc.None();
  return (server, ...request) => {
    const takesBasic = server.token_endpoint_auth_methods_supported?.includes("client_secret_basic") ?? true;
    return (takesBasic ? oidc.ClientSecretBasic : oidc.ClientSecretPost)(secret)(server, ...request);
  };
}

/** An OpenID Connect provider, by the authorization code flow. */
export class Provider {
  readonly #settings: SingleSignOnSettings;
  #discovering: Promise<oidc.Configuration> | null = null;

  constructor(settings: SingleSignOnSettings) {
    this.#settings = settings;
  }

  /** Anew for each sign-in, so that nobody is sent to a provider that is away. */
  discover(): Promise<oidc.Configuration> {
    const { issuer, clientId, clientSecret } = this.#settings;
    this.#discovering ??= oidc
      .discovery(issuer, clientId, undefined, authenticateWith(clientSecret), {
        timeout: TIMEOUT_SECONDS,
        [oidc.customFetch]: (url, init) => this.#settings.fetch(url, init as RequestInit),
        execute: issuer.protocol === "http:" ? [oidc.allowInsecureRequests] : [],
      })
      .finally(() => {
        this.#discovering = null;
      });
    return this.#discovering;
  }

  async signInUrl(config: oidc.Configuration, pending: PendingSignIn, callback: URL): Promise<URL> {
    return oidc.buildAuthorizationUrl(config, {
      redirect_uri: callback.href,
      scope: this.#settings.scopes,
      state: pending.state,
      nonce: pending.nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(pending.verifier),
      code_challenge_method: "S256",
    });
  }

  /** `answer` is the callback's URL, with the query that the provider gave it. */
  async identify(config: oidc.Configuration, pending: PendingSignIn, answer: URL): Promise<ProviderIdentity> {
    const { groupsClaim, roles } = this.#settings;
    const tokens = await oidc.authorizationCodeGrant(config, answer, {
      expectedState: pending.state,
      expectedNonce: pending.nonce,
      pkceCodeVerifier: pending.verifier,
    });
    const idToken = tokens.claims();
    if (!idToken) throw new Error("The provider sent no ID token.");
    const isComplete = groupsIn(idToken, groupsClaim) !== null && nameIn(idToken) !== null;
    const claims: Claims =
      isComplete || !config.serverMetadata().userinfo_endpoint
        ? idToken
        : { ...(await oidc.fetchUserInfo(config, tokens.access_token, idToken.sub)), ...idToken };
    return {
      subject: JSON.stringify([idToken.iss, idToken.sub]),
      name: nameIn(claims) ?? idToken.sub,
      grants: grantsOfGroups(groupsIn(claims, groupsClaim) ?? [], roles),
    };
  }
}
