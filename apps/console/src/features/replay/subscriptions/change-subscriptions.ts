import { request } from "../../../api/request.ts";

/** Starts from the server's list, as the one on the screen may be paused or lack a colleague's change. */
export async function changeSubscriptions(
  workspace: string,
  change: (current: readonly string[]) => string[],
): Promise<void> {
  const params = { workspace };
  const { subscriptions } = await request("GET /workspaces/{workspace}/replay-log", { params });
  await request("PATCH /workspaces/{workspace}/replay-log", {
    params,
    body: { subscriptions: change(subscriptions) },
    seen: { subscriptions },
  });
}
