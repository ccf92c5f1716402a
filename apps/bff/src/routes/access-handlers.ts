import type { accessRoutes } from "@respool/contracts";
import { Refusal } from "@respool/contracts";
import {
  clearSignInCookie,
  refuseOtherPerson,
  setSignInCookie,
  signInSecret,
} from "../http/sign-in-cookie.ts";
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
  async setUp({ broker, options, body, request, response }) {
    const { caller, secret } = await broker.signIn.setUp(body, request.ip ?? "");
    setSignInCookie(response, secret, options);
    return caller;
  },
  async signIn({ broker, options, body, request, response }) {
    const { caller, secret } = await broker.signIn.signIn(body, request.ip ?? "");
    setSignInCookie(response, secret, options);
    return caller;
  },
  getSession: ({ caller }) => caller,
  async signOut({ broker, options, request, response }) {
    const secret = signInSecret(request);
    if (secret !== undefined) {
      const caller = await broker.callers.bySignIn({ secret });
      if (caller) refuseOtherPerson(request, caller);
      await broker.signIn.signOut(secret);
    }
    clearSignInCookie(response, options);
  },
  changeOwnPassword: ({ broker, body, caller, request }) =>
    broker.users.changeOwnPassword(body, caller, request.ip ?? ""),
  listUsers: ({ broker, query, caller }) => broker.users.list(query, caller),
  createUser: ({ broker, body, caller }) => broker.users.create(body, caller),
  getUser: ({ broker, params, caller }) => broker.users.get(params.name, caller),
  patchUser: ({ broker, params, body, caller }) => broker.users.changeGrants(params.name, body, caller),
  setPassword: ({ broker, params, body, caller }) =>
    broker.users.setPassword(params.name, body.password, caller),
  deleteUser: ({ broker, params, caller }) => broker.users.delete(params.name, caller),
  createToken: ({ broker, body, caller }) => broker.tokens.create(body, caller),
  listTokens: ({ broker, query, caller }) => broker.tokens.list(query, caller),
  revokeToken: ({ broker, params, caller }) => broker.tokens.revoke(params.id, caller),
  getDemo: ({ options }) => ({ mended: demoOf(options).mended }),
  async setDemo({ options, body }) {
    await demoOf(options).setMended(body.mended);
    return body;
  },
};
