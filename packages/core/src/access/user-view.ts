import type { Session, User } from "@respool/contracts";
import { Refusal } from "@respool/contracts";
import { invalid } from "../refusal.ts";
import { isoTime } from "../time.ts";
import type { UserRecord } from "./access-store.ts";
import { administersAll, couldGive, grantsSeenBy } from "./grant-rules.ts";

export function signsInWith({ subject }: UserRecord): User["signsInWith"] {
  return subject === null ? "password" : "single-sign-on";
}

/** Whoever sets a password can sign in with it. The words name no workspace, which the caller may not know of. */
export function validateSetPassword(user: UserRecord, caller: Session): Refusal | null {
  if (user.passwordHash === null)
    return new Refusal("no-password", "This user signs in by single sign-on, and has no password here.");
  if (caller.kind === "user" && caller.name === user.name)
    return invalid(
      "name",
      "is your own. Change your password with PUT /session/password, which asks for the current one",
    );
  if (couldGive(caller, user.grants)) return null;
  return new Refusal(
    "forbidden",
    "This user has a grant that you could not give. Ask an administrator who holds all of theirs.",
  );
}

export function userView(user: UserRecord, caller: Session): User {
  return {
    name: user.name,
    signsInWith: signsInWith(user),
    grants: grantsSeenBy(caller, user.grants),
    createdAt: isoTime(user.createdAt),
    lastSignInAt: user.lastSignInAt === null ? null : isoTime(user.lastSignInAt),
    canSetPassword: validateSetPassword(user, caller) === null,
    canDelete: administersAll(caller, user.grants),
  };
}
