import type { Changes } from "@respool/core";
import type { PeerBus } from "./peer-bus.ts";

export type Hint = Omit<Changes, "events">;

type Message = [workspaceIds: number[], queueIds: number[], settingsOf: number[], jobs: boolean];

/** Returns what tells the other nodes of a commit. `onDoubt` is called when hints may have been missed. */
export function shareHints(
  bus: PeerBus,
  hear: (hint: Hint) => void,
  onDoubt: () => void,
): (hint: Hint) => void {
  const channel = bus.channel<Message>("hints", {
    onResync: onDoubt,
    onMessage: (_from, [workspaceIds, queueIds, settingsOf, jobs]) =>
      hear({
        workspaceIds: new Set(workspaceIds),
        queueIds: new Set(queueIds),
        settingsOf: new Set(settingsOf),
        jobs,
      }),
  });
  return ({ workspaceIds, queueIds, settingsOf, jobs }) => {
    if (workspaceIds.size > 0) channel.broadcast([[...workspaceIds], [...queueIds], [...settingsOf], jobs]);
  };
}
