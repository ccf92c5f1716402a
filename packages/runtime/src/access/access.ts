import type { SetupRequest, SignInRequest } from "@respool/contracts";
import { type Core, isoTime, type ProviderIdentity, type SignedIn } from "@respool/core";
import type { Clock } from "../clock.ts";
import type { Callers } from "./callers.ts";
import type { LiveAccess } from "./live-access.ts";

interface AccessParts {
  core: Core;
  clock: Clock;
  callers: Callers;
  liveAccess: LiveAccess;
}

/** Operations as the broker offers them: where one takes the time, that is filled in. */
type WithoutNow<Operations> = {
  [Name in keyof Operations]: Operations[Name] extends (now: number, ...args: infer Args) => infer Result
    ? (...args: Args) => Result
    : Operations[Name];
};

export type Users = WithoutNow<Core["users"]>;
export type Tokens = WithoutNow<Pick<Core["tokens"], "create" | "list" | "revoke">>;

export interface SignIn {
  needsSetup(): Promise<boolean>;
  newSetupCode(): Promise<string>;
  setUp(request: SetupRequest, address: string): Promise<SignedIn>;
  signIn(request: SignInRequest, address: string): Promise<SignedIn>;
  /** Null for someone whose groups give no grant. */
  signInByProvider(identity: ProviderIdentity, address: string): Promise<SignedIn | null>;
  signOut(secret: string): Promise<void>;
}

/** For a command that may take access away: it is confirmed once the connections that have lost theirs have ended. */
function reviewed<Args extends unknown[], Result>(
  { clock, liveAccess }: AccessParts,
  command: (now: number, ...args: Args) => Promise<Result>,
): (...args: Args) => Promise<Result> {
  return async (...args) => {
    const result = await command(clock.now(), ...args);
    await liveAccess.review();
    return result;
  };
}

export function createUsers(parts: AccessParts): Users {
  const { users } = parts.core;
  return {
    ...users,
    create: (request, caller) => users.create(parts.clock.now(), request, caller),
    changeGrants: reviewed(parts, users.changeGrants),
    setPassword: reviewed(parts, users.setPassword),
    changeOwnPassword: reviewed(parts, users.changeOwnPassword),
    delete: reviewed(parts, users.delete),
  };
}

export function createTokens(parts: AccessParts): Tokens {
  const { core, clock, callers } = parts;
  return {
    create: (request, caller) => core.tokens.create(clock.now(), request, caller),
    async list(query, caller) {
      const page = await core.tokens.list(clock.now(), query, caller);
      for (const token of page.items)
        token.lastUsedAt = isoTime(callers.unsavedUses.get(token.id) ?? null) ?? token.lastUsedAt;
      return page;
    },
    revoke: reviewed(parts, core.tokens.revoke),
  };
}

export function createSignIn(parts: AccessParts, { isShared }: { isShared: boolean }): SignIn {
  const { core, clock, callers, liveAccess } = parts;
  return {
    needsSetup: core.setup.isNeeded,
    // Other nodes may have printed the earlier ones.
    newSetupCode: () => core.setup.newCode(isShared ? "keep" : "replace"),
    setUp: reviewed(parts, core.setup.useCode),
    async signIn(request, address) {
      if ("password" in request) return core.signIns.withPassword(clock.now(), request, address);
      const signedIn = await core.signIns.withToken(
        clock.now(),
        request.token,
        address,
        callers.adminTokenHash,
      );
      callers.admit(signedIn);
      return signedIn;
    },
    signInByProvider: reviewed(parts, core.signIns.withProvider),
    async signOut(secret) {
      if (await core.signIns.end(secret)) await liveAccess.review();
    },
  };
}
