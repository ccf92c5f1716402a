import { CHANGE_KINDS, type ChangeKind } from "@respool/contracts";
import type { Changes, Touched } from "@respool/core";
import type { PeerBus } from "./peer-bus.ts";

export type Hint = Omit<Changes, "events">;

type Detail = [kinds: ChangeKind[], queues: string[]];

/** `details` has one for each workspace. A node of an earlier version sends none. */
type Message = [
  workspaceIds: number[],
  queueIds: number[],
  settingsOf: number[],
  jobs: boolean,
  details?: Detail[],
];

function touchedIn(detail: Detail | undefined): Touched {
  return { kinds: new Set(detail?.[0] ?? CHANGE_KINDS), queues: new Set(detail?.[1]) };
}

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
    onMessage: (_from, [workspaceIds, queueIds, settingsOf, jobs, details]) =>
      onHint({
        workspaces: new Map(workspaceIds.map((id, index) => [id, touchedIn(details?.[index])])),
        queueIds: new Set(queueIds),
        settingsOf: new Set(settingsOf),
        jobs,
      }),
  });
  return ({ workspaces, queueIds, settingsOf, jobs }) => {
    if (workspaces.size === 0 || bus.peers.length === 0) return;
    const details = [...workspaces.values()].map(({ kinds, queues }): Detail => [[...kinds], [...queues]]);
    channel.broadcast([[...workspaces.keys()], [...queueIds], [...settingsOf], jobs, details]);
  };
}
