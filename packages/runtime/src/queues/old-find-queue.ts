import type { QueueRecord } from "@respool/core";
import { noSuchQueue } from "@respool/core";
import type { WorkspaceContext } from "../workspaces/workspace.ts";

export async function findQueue(
  { store, workspaceId }: WorkspaceContext,
  name: string,
): Promise<QueueRecord> {
  const queue = await store.queues.find(workspaceId, name);
  if (!queue) throw noSuchQueue(name);
  return queue;
}
