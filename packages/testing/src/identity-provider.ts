import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { GroupRoles } from "@respool/contracts";
import Provider from "oidc-provider";

export interface TestProvider {
  /** On `localhost`, which to a browser is another site than 127.0.0.1. */
  issuer: string;
  clientId: string;
  clientSecret: string;
  /** Claims by subject. Its sign-in page has a link for each. */
  accounts: Record<string, { preferred_username?: string; groups?: string[] }>;
  /** Every code and token that it has issued. */
  issued: string[];
  /** Those that make a server use it. */
  variables(roles: GroupRoles): Record<string, string>;
  /** Until this, and after `leave`, it answers 503. */
  serve(redirectUri: string): void;
  leave(): void;
  stop(): Promise<void>;
}

const KEY = generateKeyPairSync("rsa", { modulusLength: 2_048 }).privateKey.export({ format: "jwk" });
const TEN_MINUTES = 600;

async function interact(
  provider: Provider,
  test: TestProvider,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const accountId = new URL(request.url ?? "", test.issuer).searchParams.get("as");
  if (accountId === null) {
    const links = [...Object.keys(test.accounts), "cancel"].map(
      (id) => `<p><a href="?as=${id}">${id}</a></p>`,
    );
    response
      .setHeader("Content-Type", "text/html")
      .end(`<!doctype html><title>Provider</title>${links.join("")}`);
    return;
  }
  if (accountId === "cancel")
    return provider.interactionFinished(request, response, { error: "access_denied" });
  const grant = new provider.Grant({ accountId, clientId: test.clientId });
  grant.addOIDCScope("openid profile email");
  return provider.interactionFinished(request, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  });
}

function createProvider(test: TestProvider, redirectUri: string): Provider {
  const provider = new Provider(test.issuer, {
    clients: [{ client_id: test.clientId, client_secret: test.clientSecret, redirect_uris: [redirectUri] }],
    claims: { openid: ["sub"], profile: ["preferred_username", "groups"], email: ["email"] },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...test.accounts[sub] }) }),
    pkce: { required: () => true },
    // Its own pages load a font from the internet.
    features: { devInteractions: { enabled: false } },
    renderError: (context, problem) => {
      context.body = problem;
    },
    cookies: { keys: ["test-only"] },
    jwks: { keys: [KEY] },
    ttl: Object.fromEntries(
      ["AccessToken", "Grant", "IdToken", "Interaction", "Session"].map((kind) => [kind, TEN_MINUTES]),
    ),
  });
  provider.on("authorization_code.saved", ({ jti }) => test.issued.push(jti));
  provider.on("grant.success", ({ body }) => {
    const tokens = body as { access_token: string; id_token: string };
    test.issued.push(tokens.access_token, tokens.id_token);
  });
  return provider;
}

/** A real OpenID Connect provider. It listens first, as it and the server each need the other's address. */
export async function startProvider(): Promise<TestProvider> {
  let provider: Provider | null = null;
  const server = createServer((request, response) => {
    if (!provider) response.writeHead(503).end();
    else if (request.url?.startsWith("/interaction/")) void interact(provider, test, request, response);
    else void provider.callback()(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const test: TestProvider = {
    issuer: `http://localhost:${(server.address() as AddressInfo).port}`,
    clientId: "respool",
    clientSecret: "test-only-client-secret",
    accounts: {},
    issued: [],
    variables: (roles) => ({
      RESPOOL_OIDC_ISSUER: test.issuer,
      RESPOOL_OIDC_CLIENT_ID: test.clientId,
      RESPOOL_OIDC_CLIENT_SECRET: test.clientSecret,
      RESPOOL_OIDC_ROLES: JSON.stringify(roles),
    }),
    serve(redirectUri) {
      provider = createProvider(test, redirectUri);
    },
    leave() {
      provider = null;
    },
    async stop() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
  return test;
}
