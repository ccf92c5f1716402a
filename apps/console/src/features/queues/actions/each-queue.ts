import type { Queue } from "@respool/contracts";
import { request } from "../../../api/request.ts";
import type { Guard } from "../../../api/seen.ts";
import { useSeen } from "../../../api/seen.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { askEachQueue } from "../../../shared/start-replay/each-queue.ts";

/** Stops at the first refusal. Given the same `done` again, it goes on from there. */
export async function forEachQueue<Result>(
  queues: readonly Queue[],
  act: (queue: Queue) => Promise<Result>,
  done: Map<string, Result> = new Map(),
): Promise<Result[]> {
  for (const queue of queues.filter(({ name }) => !done.has(name))) {
    try {
      done.set(queue.name, await act(queue));
    } catch (cause) {
      if (queues.length === 1 || !(cause instanceof Error)) throw cause;
      throw new Error(
        `Stopped at ${queue.name}, with ${done.size} of ${queues.length} done. ${cause.message}`,
        {
          cause,
        },
      );
    }
  }
  return [...done.values()];
}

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
