import type { ReplayTarget } from "@respool/contracts";
import type { ReplayOptions } from "@respool/core";
import { findQueue } from "../queues/old-find-queue.ts";
import type { WorkspaceContext } from "../workspaces/workspace.ts";

export async function replayOptions(
  context: WorkspaceContext,
  { deliverStale, toQueue, newKeys }: ReplayTarget & Pick<ReplayOptions, "newKeys">,
): Promise<ReplayOptions> {
  return {
    deliverStale,
    newKeys,
    toQueueId: toQueue === undefined ? null : (await findQueue(context, toQueue)).id,
  };
}
