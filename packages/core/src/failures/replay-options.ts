import type { ReplayTarget } from "@respool/contracts";
import { findQueue } from "../queues/find-queue.ts";
import type { WorkspaceContext } from "../workspaces/workspace.ts";
import type { ReplayOptions } from "./failure-store.ts";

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
