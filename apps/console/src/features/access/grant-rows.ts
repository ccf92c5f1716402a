import { GRANTS, type Grant, type Grants, grantsOn, type UserPatch } from "@respool/contracts";

export interface GrantRow {
  workspace: string;
  grants: readonly Grant[];
}

export function rowsOf(grants: Grants): GrantRow[] {
  return Object.entries(grants).map(([workspace, held]) => ({ workspace, grants: held }));
}

/** A workspace with nothing ticked is left out. */
export function grantsOf(rows: readonly GrantRow[]): Grants {
  return Object.fromEntries(
    rows.filter(({ grants }) => grants.length > 0).map((row) => [row.workspace, row.grants]),
  );
}

/** A new user or token starts as a viewer, if that is the caller's to give. */
export function firstRow(own: Grants, workspace: string): GrantRow {
  return { workspace, grants: grantsOn(own, workspace).filter((grant) => grant === "read") };
}

function on(rows: readonly GrantRow[], name: string): readonly Grant[] {
  return rows.find(({ workspace }) => workspace === name)?.grants ?? [];
}

/** The grants as they are `now`, with what was ticked and unticked in `rows` since they were `before`. */
export function rebasedRows(
  rows: readonly GrantRow[],
  before: readonly GrantRow[],
  now: readonly GrantRow[],
): GrantRow[] {
  const workspaces = new Set([...rows, ...now].map(({ workspace }) => workspace));
  return [...workspaces].map((workspace) => ({
    workspace,
    grants: GRANTS.filter((grant) => {
      const isIn = (some: readonly GrantRow[]): boolean => on(some, workspace).includes(grant);
      return isIn(rows) === isIn(before) ? isIn(now) : isIn(rows);
    }),
  }));
}

/** Only what was changed, so that another administrator's change to another workspace survives. */
export function patchOf(before: readonly GrantRow[], after: readonly GrantRow[]): UserPatch["grants"] {
  const changed = [...before, ...after]
    .map(({ workspace }) => workspace)
    .filter((name) => on(before, name).join() !== on(after, name).join());
  return Object.fromEntries(changed.map((name) => [name, on(after, name)]));
}
