import type { AuditRecord } from "@respool/core";
import type { WorkspaceContext } from "../workspaces/workspace.ts";

/** Records an export or a test before it begins. */
export function recordDeed(
  { store, clock, workspaceId }: WorkspaceContext,
  actor: string,
  deed: Pick<AuditRecord, "action" | "target">,
): Promise<void> {
  return store.audit.add(workspaceId, deed, { actor, now: clock.now() });
}

export function filterWords(filter: object): string {
  const given = Object.entries(filter).filter(([, value]) => value !== undefined);
  return given.map(([name, value]) => `${name} ${JSON.stringify(value)}`).join(", ");
}
