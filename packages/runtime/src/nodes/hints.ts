import type { ChangeKind } from "@respool/contracts";
import type { Changes } from "@respool/core";
import type { PeerBus } from "./peer-bus.ts";

export type Hint = Omit<Changes, "events">;

type Changed = [workspaceId: number, kinds: ChangeKind[], queues: string[]];
type Message = [workspaces: Changed[], queueIds: number[], settingsOf: number[], jobs: boolean];

/** Returns what tells the other nodes of a commit. `onResync` is called when hints may have been missed. */
export function shareHints(
  bus: PeerBus,
  onHint: (hint: Hint) => void,
  onResync: () => void,
): (hint: Hint) => void {
  const channel = bus.channel<Message>("hints", {
    onResync,
    // It may have died between a commit and its hint.
    onLeave: onResync,
    onMessage: (_from, [workspaces, queueIds, settingsOf, jobs]) =>
      onHint({
        workspaces: new Map(
          workspaces.map(([id, kinds, queues]) => [id, { kinds: new Set(kinds), queues: new Set(queues) }]),
        ),
        queueIds: new Set(queueIds),
        settingsOf: new Set(settingsOf),
        jobs,
      }),
  });
  return ({ workspaces, queueIds, settingsOf, jobs }) => {
    if (workspaces.size === 0 || bus.peers.length === 0) return;
    const changed = [...workspaces].map(([id, { kinds, queues }]): Changed => [id, [...kinds], [...queues]]);
    channel.broadcast([changed, [...queueIds], [...settingsOf], jobs]);
  };
}
