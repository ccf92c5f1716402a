import type {
  AccessQuery,
  OwnPasswordRequest,
  Page,
  Session,
  User,
  UserPatch,
  UserRequest,
} from "@respool/contracts";
import { Refusal } from "@respool/contracts";
import type { UserChange, UserRecord } from "@respool/core";
import {
  accepted,
  addedGrants,
  administersAll,
  administersSome,
  authorise,
  authoriseGiving,
  hashPassword,
  invalid,
  nameCursor,
  nameKey,
  notFound,
  passwordMatches,
  patchedGrants,
  reaches,
  readNameCursor,
  storedId,
  toPage,
  userView,
  validateSetPassword,
} from "@respool/core";
import type { Context } from "../context.ts";
import { forName, limitAttempts } from "./attempt-limit.ts";
import type { LiveAccess } from "./live-access.ts";

function seenBy(caller: Session, user: UserRecord | null, name: string): UserRecord {
  if (user && administersSome(caller, user.grants)) return user;
  throw notFound("user", name);
}

export class Users {
  readonly #context: Context;
  readonly #liveAccess: LiveAccess;

  constructor(context: Context, liveAccess: LiveAccess) {
    this.#context = context;
    this.#liveAccess = liveAccess;
  }

  async list({ cursor, limit, workspace }: AccessQuery, caller: Session): Promise<Page<User>> {
    // The filter would otherwise tell who has grants on a workspace that the caller may not know of.
    if (workspace !== undefined) authorise(caller, workspace, "admin");
    const after = nameKey(readNameCursor(cursor));
    const visible = (await this.#context.store.access.listUsers())
      .map((user) => ({ ...user, key: nameKey(user.name) }))
      .filter(
        ({ key, grants }) => key > after && administersSome(caller, grants) && reaches(grants, workspace),
      )
      .sort((a, b) => (a.key < b.key ? -1 : 1));
    return toPage(visible, limit, nameCursor, (user) => userView(user, caller));
  }

  async get(name: string, caller: Session): Promise<User> {
    return userView(seenBy(caller, await this.#context.store.access.findUser({ name }), name), caller);
  }

  async create({ name, password, grants }: UserRequest, caller: Session): Promise<User> {
    const { store, clock } = this.#context;
    authoriseGiving(caller, grants);
    const user = { name, passwordHash: await hashPassword(password), grants: patchedGrants({}, grants) };
    return userView(
      accepted(await store.access.createUser(user, { actor: caller.name, now: clock.now() })),
      caller,
    );
  }

  /** To give a grant, it is enough to know the name: that is how a user of another workspace joins. */
  async changeGrants(name: string, patch: UserPatch, caller: Session): Promise<User> {
    for (const workspace of Object.keys(patch.grants)) authorise(caller, workspace, "admin");
    const changed = await this.#change(name, caller, (user) => {
      const grants = patchedGrants(user.grants, patch.grants);
      if (!administersSome(caller, grants)) seenBy(caller, user, name);
      if (user.subject !== null) {
        throw new Refusal(
          "managed-by-provider",
          "This user's grants come from their groups at each single sign-on. Change the groups at the provider.",
        );
      }
      authoriseGiving(caller, addedGrants(user.grants, patch.grants));
      return { kind: "grants", grants };
    });
    return userView(changed, caller);
  }

  async setPassword(name: string, password: string, caller: Session): Promise<void> {
    const passwordHash = await hashPassword(password);
    await this.#change(name, caller, (user) => {
      accepted(validateSetPassword(seenBy(caller, user, name), caller));
      return { kind: "password", passwordHash, keptSessionId: null };
    });
  }

  async changeOwnPassword(request: OwnPasswordRequest, caller: Session, address: string): Promise<void> {
    const { name, kind, signInId = "" } = caller;
    const user = kind === "user" ? await this.#context.store.access.findUser({ name }) : null;
    if (!user?.passwordHash) throw new Refusal("no-password", "You did not sign in with a password.");
    const wrong = invalid("currentPassword", "is wrong");
    await limitAttempts(this.#context, forName(name, user, address), async () => {
      if (!(await passwordMatches(request.currentPassword, user.passwordHash))) throw wrong;
    });
    const passwordHash = await hashPassword(request.password);
    await this.#change(name, caller, (current) => {
      if (current.passwordHash !== user.passwordHash) throw wrong;
      return { kind: "password", passwordHash, keptSessionId: storedId("signIn", signInId) };
    });
  }

  async delete(name: string, caller: Session): Promise<void> {
    await this.#change(name, caller, (user) => {
      if (administersAll(caller, seenBy(caller, user, name).grants)) return { kind: "delete" };
      throw new Refusal(
        "forbidden",
        "This user has grants that you do not administer. Take away those on your workspaces instead.",
      );
    });
  }

  async #change(
    name: string,
    caller: Session,
    decide: (user: UserRecord) => UserChange,
  ): Promise<UserRecord> {
    const { store, clock } = this.#context;
    const user = accepted(
      await store.access.changeUser(name, decide, { actor: caller.name, now: clock.now() }),
    );
    if (!user) throw notFound("user", name);
    await this.#liveAccess.review();
    return user;
  }
}
