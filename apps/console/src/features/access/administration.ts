import { type Grants, grantsOn } from "@respool/contracts";
import { useParams } from "@tanstack/react-router";
import { useCaller } from "../../api/caller.ts";
import { needsGrant } from "../../api/workspace.ts";
import type { GrantRow } from "./grant-rows.ts";
import { firstRow } from "./grant-rows.ts";

/** From the URL, as this screen also serves those who may not read the workspace. */
export function useWorkspaceName(): string {
  return useParams({ from: "/signed-in/w/$workspace/access" }).workspace;
}

export function administers(own: Grants, workspace: string): boolean {
  return grantsOn(own, workspace).includes("admin");
}

/** Why the operator may not manage users and tokens at all, or undefined when they may. */
export function useMissingAdmin(): string | undefined {
  const { grants } = useCaller();
  return Object.keys(grants).some((workspace) => administers(grants, workspace))
    ? undefined
    : needsGrant("admin");
}

/** The workspace that a new user or token starts with: the one in view, or else one that the operator administers. */
export function useFirstWorkspace(): string {
  const { grants } = useCaller();
  const inView = useWorkspaceName();
  return [inView, ...Object.keys(grants)].find((workspace) => administers(grants, workspace)) ?? inView;
}

/** The row that a `GrantsField` starts with. */
export function useFirstRow(): GrantRow {
  return firstRow(useCaller().grants, useFirstWorkspace());
}
