import type { Session, SetupRequest, SignInRequest } from "@respool/contracts";
import { Refusal } from "@respool/contracts";
import type { SessionOwner, SessionRecord, UserRecord } from "@respool/core";
import {
  ADMIN_TOKEN_ACTOR,
  accepted,
  DAY_MS,
  EVERY_GRANT,
  hasExpired,
  hashPassword,
  hashSecret,
  namesFor,
  newSecret,
  PROVIDER_ACTOR,
  type ProviderIdentity,
  passwordMatches,
  publicId,
  signsInWith,
  storedId,
} from "@respool/core";
import type { Context } from "../context.ts";
import { addressHash, forName, fromAddress, limitAttempts } from "./attempt-limit.ts";
import type { LiveAccess, OpenCall } from "./live-access.ts";
import type { TokenUse } from "./token-use.ts";

export const SESSION_MS = 7 * DAY_MS;
/** The provider is asked only at sign-in, so this is how long someone whom it has dropped stays in. */
export const PROVIDER_SESSION_MS = DAY_MS / 2;

export const UNKNOWN_TOKEN = "This token is not known. It may have expired or been revoked.";

export interface SignedIn {
  caller: Session;
  /** What the console's cookie holds. */
  secret: string;
}

function asCaller(user: UserRecord): Session {
  return { name: user.name, kind: "user", signsInWith: signsInWith(user), grants: user.grants };
}

function wrongPassword(): Refusal {
  return new Refusal("wrong-credentials", "The name or the password is wrong.");
}

/** Finds out who is calling. */
export class SignIn {
  readonly #context: Context;
  readonly #adminTokenHash: string | null;
  readonly #tokenUse: TokenUse;
  readonly #liveAccess: LiveAccess;

  constructor(context: Context, adminToken: string | null, tokenUse: TokenUse, liveAccess: LiveAccess) {
    this.#context = context;
    this.#adminTokenHash = adminToken && hashSecret(adminToken);
    this.#tokenUse = tokenUse;
    this.#liveAccess = liveAccess;
  }

  async needsSetup(): Promise<boolean> {
    return !(await this.#context.store.access.hasAdministrator());
  }

  /** A code that creates the first administrator, once. It replaces any earlier one, unless other nodes may have printed that. */
  async newSetupCode(): Promise<string> {
    const code = newSecret();
    const { store, nodes } = this.#context;
    await store.access.setSetupCode(
      { purpose: "first", hash: hashSecret(code), expiresAt: null },
      nodes.isShared ? "keep" : "replace",
    );
    return code;
  }

  /** By a code from `newSetupCode` or `newResetCode`. */
  setUp({ code, name, password }: SetupRequest, address: string): Promise<SignedIn> {
    const { store, clock } = this.#context;
    return limitAttempts(this.#context, fromAddress(address), async () => {
      const wanted = { name, passwordHash: await hashPassword(password), grants: EVERY_GRANT };
      const user = accepted(await store.access.useSetupCode(hashSecret(code), wanted, clock.now()));
      if (user) {
        await this.#liveAccess.review();
        return this.#startAsUser(user, address);
      }
      if (await this.needsSetup())
        throw new Refusal("wrong-credentials", "This link is not valid. Use the one that was printed last.");
      throw new Refusal(
        "already-set-up",
        'This link no longer works, and an administrator exists already. Sign in, or get a new link with "respool reset-admin".',
      );
    });
  }

  async signIn(request: SignInRequest, address: string): Promise<SignedIn> {
    if ("token" in request) {
      return limitAttempts(this.#context, fromAddress(address), async () => {
        const tokenHash = hashSecret(request.token.trim());
        const caller = await this.#byTokenHash(tokenHash);
        if (!caller) throw new Refusal("wrong-credentials", UNKNOWN_TOKEN);
        return this.#start(caller, { tokenHash }, SESSION_MS);
      });
    }
    const user = await this.#context.store.access.findUser({ name: request.name });
    return limitAttempts(this.#context, forName(request.name, user, address), async () => {
      if (!(await passwordMatches(request.password, user?.passwordHash ?? null)) || !user)
        throw wrongPassword();
      return this.#startAsUser(user, address);
    });
  }

  /** Null for someone whose groups give no grant. */
  async signInByProvider(identity: ProviderIdentity, address: string): Promise<SignedIn | null> {
    const { store, clock } = this.#context;
    const wanted = { subject: identity.subject, grants: identity.grants, names: namesFor(identity) };
    const user = accepted(
      await store.access.saveProviderUser(wanted, { actor: PROVIDER_ACTOR, now: clock.now() }),
    );
    await this.#liveAccess.review();
    return user && this.#startAsUser(user, address);
  }

  async signOut(secret: string): Promise<void> {
    const { access } = this.#context.store;
    const hash = hashSecret(secret);
    // Anyone may ask, so a made-up cookie must cost no more than a look.
    if (!(await access.findSession({ hash }))) return;
    await access.deleteSession(hash);
    await this.#liveAccess.review();
  }

  /** Ends the request if its caller loses access, until the function returned is called. */
  watch(request: OpenCall): () => void {
    return this.#liveAccess.watch(request);
  }

  byToken(token: string): Promise<Session | null> {
    return this.#byTokenHash(hashSecret(token));
  }

  async bySession(secret: string): Promise<Session | null> {
    return this.#callerOf(await this.#context.store.access.findSession({ hash: hashSecret(secret) }));
  }

  async bySignInId(id: string): Promise<Session | null> {
    return this.#callerOf(await this.#context.store.access.findSession({ id: storedId("signIn", id) }));
  }

  async #callerOf(session: SessionRecord | null): Promise<Session | null> {
    const { store, clock } = this.#context;
    if (!session || hasExpired(session, clock.now())) return null;
    const { id, userId, tokenHash } = session;
    const user = userId === null ? null : await store.access.findUser({ id: userId });
    const caller = tokenHash === null ? user && asCaller(user) : await this.#byTokenHash(tokenHash);
    return caller && { ...caller, signInId: publicId("signIn", id) };
  }

  async #byTokenHash(hash: string): Promise<Session | null> {
    if (hash === this.#adminTokenHash) return { name: ADMIN_TOKEN_ACTOR, kind: "token", grants: EVERY_GRANT };
    const { store, clock } = this.#context;
    const token = await store.access.findToken({ hash });
    if (!token || hasExpired(token, clock.now())) return null;
    this.#tokenUse.note(token);
    return { name: token.name, kind: "token", tokenId: publicId("token", token.id), grants: token.grants };
  }

  #startAsUser(user: UserRecord, address: string): Promise<SignedIn> {
    const lifetimeMs = user.subject === null ? SESSION_MS : PROVIDER_SESSION_MS;
    return this.#start(asCaller(user), { user, addressHash: addressHash(address) }, lifetimeMs);
  }

  async #start(caller: Session, owner: SessionOwner, lifetimeMs: number): Promise<SignedIn> {
    const { store, clock } = this.#context;
    const secret = newSecret();
    const now = clock.now();
    const id = await store.access.createSession(
      { hash: hashSecret(secret), expiresAt: now + lifetimeMs },
      owner,
      now,
    );
    if (id === null) throw wrongPassword();
    return { caller: { ...caller, signInId: publicId("signIn", id) }, secret };
  }
}
