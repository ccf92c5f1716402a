import { DEFAULT_WORKSPACE, type Grants, grantsOn } from "@respool/contracts";
import { type AuditedAction, type AuditStamp, recordAction } from "../audit/record-action.ts";
import type { Tx } from "../tx.ts";

/** What concerns no workspace that exists is recorded in the default one, so that nothing goes unrecorded. */
async function recordWhere(
  tx: Tx,
  stamp: AuditStamp,
  action: AuditedAction["action"],
  name: string,
  targetIn: (workspace: string) => string | null,
): Promise<void> {
  const workspaces = await tx.db.selectFrom("workspaces").select(["id", "name"]).execute();
  const concernsAny = workspaces.some((workspace) => targetIn(workspace.name) !== null);
  for (const workspace of workspaces) {
    const target = !concernsAny && workspace.name === DEFAULT_WORKSPACE ? name : targetIn(workspace.name);
    if (target !== null) await recordAction(tx, workspace.id, stamp, { action, target, count: null });
  }
}

/** A user or token belongs to no one workspace, so each that it reaches hears of it. */
export function recordAccess(
  tx: Tx,
  stamp: AuditStamp,
  action: AuditedAction["action"],
  { name, grants }: { name: string; grants: Grants },
): Promise<void> {
  return recordWhere(tx, stamp, action, name, (workspace) =>
    grantsOn(grants, workspace).length > 0 ? name : null,
  );
}

/** Each workspace hears only of its own grants. */
export function recordGrants(
  tx: Tx,
  stamp: AuditStamp,
  name: string,
  before: Grants,
  after: Grants,
): Promise<void> {
  return recordWhere(tx, stamp, "user.change-grants", name, (workspace) => {
    const [was, is] = [before, after].map((grants) => grantsOn(grants, workspace).join(", ") || "no grants");
    return was === is ? null : `${name} (${is})`;
  });
}
