import type { Queue } from "@respool/contracts";
import { request } from "../../../api/request.ts";
import { type Guard, useSeen } from "../../../api/seen.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { askEachQueue } from "../../../shared/start-replay/each-queue.ts";

/** Those that are `done`, or gone, stay as they were shown. */
export function useSeenQueues(
  first: readonly Queue[],
  done: ReadonlyMap<string, unknown>,
): [readonly Queue[], Guard] {
  const workspace = useWorkspace().name;
  return useSeen(first, async (before) => {
    const answers = await askEachQueue(
      before.map(({ name }) => name).filter((name) => !done.has(name)),
      (name) => request("GET /workspaces/{workspace}/queues/{name}", { params: { workspace, name } }),
    );
    return before.map((queue) => answers.find((one) => one.queue === queue.name)?.result ?? queue);
  });
}
