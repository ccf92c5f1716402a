import {
  type Caller,
  EVERY_WORKSPACE,
  GRANTS,
  type Grant,
  type Grants,
  hasGrant,
  Refusal,
} from "@respool/contracts";

export const EVERY_GRANT: Grants = { [EVERY_WORKSPACE]: GRANTS };

export function holds(caller: Caller, workspace: string, grant: Grant): boolean {
  return hasGrant(caller.grants, workspace, grant);
}

/**
 * Says the same whether or not the workspace exists, so that a grant on one shows nothing of another.
 * `byField` has the grants that would do for some of the work, which a refusal names too.
 */
export function lacksGrant(
  workspace: string,
  grant: Grant,
  byField: Readonly<Record<string, Grant>> = {},
): Refusal {
  const where =
    workspace === EVERY_WORKSPACE ? "every workspace" : `the workspace ${JSON.stringify(workspace)}`;
  const others = Object.entries(byField).map(([field, other]) => `, or ${other} to change only "${field}"`);
  return new Refusal(
    "forbidden",
    `This needs the grant ${grant} on ${where}${others.join("")}. An administrator can give it.`,
  );
}

export function authorise(caller: Caller, workspace: string, grant: Grant): void {
  if (!holds(caller, workspace, grant)) throw lacksGrant(workspace, grant);
}

export function validateSomeAdmin(caller: Caller): Refusal | null {
  if (Object.values(caller.grants).some((grants) => grants.includes("admin"))) return null;
  return new Refusal("forbidden", "This needs the grant admin. An administrator can give it.");
}

/** The caller of a server that runs with `--auth none`. */
export const ANYONE: Caller = { name: "anonymous", kind: "open", grants: EVERY_GRANT };
