import { type Caller, EVERY_WORKSPACE, grantsOn, type Page, roleOf, type User } from "@respool/contracts";

export type UserAction = "grants" | "password" | "delete";

const FROM_GROUPS = "With single sign-on, the provider keeps the password, and its groups decide the grants.";
const NOT_ALL_YOURS =
  "A user with a grant that you could not give needs another administrator to set their password.";
const NOT_ONLY_YOURS =
  "A user with grants beyond your workspaces cannot be deleted by you. Change their grants instead.";

/** The only user with a password and every grant on every workspace, when the page proves that there is one. */
export function lastAdministrator({ items, nextCursor }: Page<User>): string | undefined {
  const administrators = items.filter(
    ({ signsInWith, grants }) =>
      signsInWith === "password" && roleOf(grantsOn(grants, EVERY_WORKSPACE)) === "administrator",
  );
  return nextCursor === null && administrators.length === 1 ? administrators[0]?.name : undefined;
}

export function isOwn({ name }: User, caller: Caller): boolean {
  return caller.kind === "user" && caller.name === name;
}

/** Why each of a user's controls is off. */
export function obstaclesOf(
  user: User,
  caller: Caller,
  lastName: string | undefined,
): Record<UserAction, string | undefined> {
  const last =
    user.name === lastName
      ? `${user.name} is the last administrator with a password. Make another on every workspace first.`
      : undefined;
  const provided = user.signsInWith === "single-sign-on" ? FROM_GROUPS : undefined;
  return {
    grants: provided ?? last,
    password: provided ?? (user.canSetPassword || isOwn(user, caller) ? undefined : NOT_ALL_YOURS),
    delete: last ?? (user.canDelete ? undefined : NOT_ONLY_YOURS),
  };
}
