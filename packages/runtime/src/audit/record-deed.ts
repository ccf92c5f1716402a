import type { AuditedAction } from "@respool/core";
import type { WorkspaceContext } from "../workspaces/workspace.ts";

/** Records an export or a test before it begins. */
export function recordDeed(
  { core, clock, workspaceId }: WorkspaceContext,
  actor: string,
  entry: Omit<AuditedAction, "count">,
): Promise<void> {
  return core.audit.add({ workspaceId, now: clock.now() }, entry, actor);
}
