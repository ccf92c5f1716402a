import type { Changes } from "@respool/core";
import type { Mail } from "./mail.ts";

export type Hint = Omit<Changes, "events">;

type Letter = [workspaceIds: number[], queueIds: number[], settingsOf: number[], jobs: boolean];

/** Returns what tells the other nodes of a commit. `onDoubt` is called when hints may have been missed. */
export function shareHints(
  mail: Mail,
  hear: (hint: Hint) => void,
  onDoubt: () => void,
): (hint: Hint) => void {
  const channel = mail.channel<Letter>("hints", {
    onMeet: onDoubt,
    onLetter: (_from, [workspaceIds, queueIds, settingsOf, jobs]) =>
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
