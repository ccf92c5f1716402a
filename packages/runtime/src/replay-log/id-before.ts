import type { WorkspaceContext } from "../workspaces/workspace.ts";

/** The messages logged at `time` or later are those with a greater id than this. Infinity is the log's end. */
export async function idBefore({ store, workspaceId }: WorkspaceContext, time: number): Promise<number> {
  const [place] = await store.replayLog.placesAt(workspaceId, [time]);
  return place?.afterId ?? 0;
}
