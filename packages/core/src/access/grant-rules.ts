import {
  type Caller,
  EVERY_WORKSPACE,
  GRANTS,
  type Grants,
  grantsOn,
  type Refusal,
  type UserPatch,
} from "@respool/contracts";
import { holds, lacksGrant } from "./authorise.ts";

/** With anything less, some grant could never be given again. */
export function isAdministrator(grants: Grants): boolean {
  return grantsOn(grants, EVERY_WORKSPACE).length === GRANTS.length;
}

/** What has no grant at all belongs to no workspace, and so to the administrators of all. */
export function administersAll(caller: Caller, grants: Grants): boolean {
  const workspaces = Object.keys(grants);
  return (workspaces.length > 0 ? workspaces : [EVERY_WORKSPACE]).every((one) => holds(caller, one, "admin"));
}

export function administersSome(caller: Caller, grants: Grants): boolean {
  return (
    holds(caller, EVERY_WORKSPACE, "admin") ||
    Object.keys(caller.grants).some((one) => holds(caller, one, "admin") && grantsOn(grants, one).length > 0)
  );
}

/** Only an administrator of a workspace gives a grant on it, and only one that they hold. */
export function validateGiving(caller: Caller, grants: Grants): Refusal | null {
  for (const [workspace, given] of Object.entries(grants)) {
    const lacking = (["admin", ...given] as const).find((grant) => !holds(caller, workspace, grant));
    if (lacking) return lacksGrant(workspace, lacking);
  }
  return null;
}

/** `*` names no workspace, and explains what the holder may do on the caller's. */
export function grantsSeenBy(caller: Caller, grants: Grants): Grants {
  return Object.fromEntries(
    Object.entries(grants).filter(
      ([workspace]) => workspace === EVERY_WORKSPACE || holds(caller, workspace, "admin"),
    ),
  );
}

/** Each list comes out in the order of `GRANTS`, with no grant twice, and none is empty. */
export function patchedGrants(grants: Grants, patch: UserPatch["grants"]): Grants {
  return Object.fromEntries(
    Object.entries({ ...grants, ...patch }).flatMap(([workspace, given]) =>
      given?.length ? [[workspace, GRANTS.filter((grant) => given.includes(grant))]] : [],
    ),
  );
}

/** What a patch adds on each workspace that it names. To keep a grant is not to give it. */
export function addedGrants(grants: Grants, patch: UserPatch["grants"]): Grants {
  const had = new Map(Object.entries(grants));
  return Object.fromEntries(
    Object.entries(patch).map(([workspace, given]) => [
      workspace,
      (given ?? []).filter((grant) => !had.get(workspace)?.includes(grant)),
    ]),
  );
}

/** Whether a list that is asked for `workspace`, or for none in particular, holds these grants. */
export function reaches(grants: Grants, workspace: string | undefined): boolean {
  return workspace === undefined || grantsOn(grants, workspace).length > 0;
}
