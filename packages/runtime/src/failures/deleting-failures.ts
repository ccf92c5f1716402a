import type { Attention } from "@respool/contracts";
import { deletionView, WARNING_MS } from "@respool/core";
import type { WorkspaceContext } from "../workspaces/workspace.ts";

/** The queues whose failures are about to be deleted. Only the first `most` have theirs counted. */
export async function deletingFailures(
  { store, clock, workspaceId }: WorkspaceContext,
  most: number,
): Promise<Attention["deletingFailures"]> {
  const now = clock.now();
  const queues = (await store.failures.failingQueues(workspaceId))
    .filter(({ firstDeletionAt }) => firstDeletionAt <= now + WARNING_MS.week)
    .sort((one, other) => one.firstDeletionAt - other.firstDeletionAt)
    .map(({ queue }) => queue);
  const named = queues.slice(0, most);
  const due = await store.failures.due(named, now);
  const items = named.flatMap((queue) => {
    const deletion = deletionView(
      queue,
      due.filter(({ queueId }) => queueId === queue.id),
    );
    return deletion ? { queue: queue.name, queueGone: queue.deleted, ...deletion } : [];
  });
  return { total: queues.length, items };
}
