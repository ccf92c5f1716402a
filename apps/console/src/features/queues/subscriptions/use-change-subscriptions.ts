import { request } from "../../../api/request.ts";
import { useWorkspace } from "../../../api/workspace.ts";

/** The function gives how many subscriptions the queue has gained. */
export function useChangeSubscriptions(
  name: string,
): (change: (saved: string[]) => string[]) => Promise<number> {
  const params = { workspace: useWorkspace().name, name };
  return async (change) => {
    // The list is saved whole: the one on a paused screen would undo what others have changed since.
    const { subscriptions: saved } = await request("GET /workspaces/{workspace}/queues/{name}", { params });
    const subscriptions = [...new Set(change(saved))];
    await request("PATCH /workspaces/{workspace}/queues/{name}", {
      params,
      body: { subscriptions },
      seen: { subscriptions: saved },
    });
    return subscriptions.length - saved.length;
  };
}
