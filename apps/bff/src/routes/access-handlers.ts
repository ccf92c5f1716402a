import type { accessRoutes } from "@respool/contracts";
import { Refusal } from "@respool/contracts";
import { refuseOtherPerson } from "../http/same-person.ts";
import { clearSessionCookie, sessionSecret, setSessionCookie } from "../http/session-cookie.ts";
import type { DemoControl, HttpOptions } from "../options.ts";
import type { Handlers } from "./handler.ts";

function demoOf({ demo }: HttpOptions): DemoControl {
  if (!demo) throw new Refusal("not-found", 'This server is no demo. "respool demo" starts one.');
  return demo;
}

export const accessHandlers: Handlers<typeof accessRoutes> = {
  getServer: async ({ options: { version, demo, auth, broker, singleSignOn } }) => ({
    version,
    needsSetup: auth !== "none" && (await broker.signIn.needsSetup()),
    singleSignOn: singleSignOn?.label ?? null,
    demo: demo !== null,
  }),
  async setUp({ options, body, request, response }) {
    const { caller, secret } = await options.broker.signIn.setUp(body, request.ip ?? "");
    setSessionCookie(response, secret, options);
    return caller;
  },
  async signIn({ options, body, request, response }) {
    const { caller, secret } = await options.broker.signIn.signIn(body, request.ip ?? "");
    setSessionCookie(response, secret, options);
    return caller;
  },
  getSession: ({ caller }) => caller,
  async signOut({ options, request, response }) {
    const secret = sessionSecret(request);
    if (secret !== undefined) {
      const caller = await options.broker.callers.bySignIn({ secret });
      if (caller) refuseOtherPerson(request, caller);
      await options.broker.signIn.signOut(secret);
    }
    clearSessionCookie(response, options);
  },
  changeOwnPassword: ({ options, body, caller, request }) =>
    options.broker.users.changeOwnPassword(body, caller, request.ip ?? ""),
  listUsers: ({ options, query, caller }) => options.broker.users.list(query, caller),
  createUser: ({ options, body, caller }) => options.broker.users.create(body, caller),
  getUser: ({ options, params, caller }) => options.broker.users.get(params.name, caller),
  patchUser: ({ options, params, body, caller }) =>
    options.broker.users.changeGrants(params.name, body, caller),
  setPassword: ({ options, params, body, caller }) =>
    options.broker.users.setPassword(params.name, body.password, caller),
  deleteUser: ({ options, params, caller }) => options.broker.users.delete(params.name, caller),
  createToken: ({ options, body, caller }) => options.broker.tokens.create(body, caller),
  listTokens: ({ options, query, caller }) => options.broker.tokens.list(query, caller),
  revokeToken: ({ options, params, caller }) => options.broker.tokens.revoke(params.id, caller),
  getDemo: ({ options }) => ({ mended: demoOf(options).mended }),
  async setDemo({ options, body }) {
    await demoOf(options).setMended(body.mended);
    return body;
  },
};
