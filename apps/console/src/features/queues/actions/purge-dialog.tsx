import type { Job, Queue } from "@respool/contracts";
import { type ReactElement, useState } from "react";
import { request } from "../../../api/request.ts";
import { useAction } from "../../../api/use-action.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { counted, formatCount } from "../../../ui/figures.ts";
import { Notice } from "../../../ui/notice.tsx";
import { heldBy, isReplaying } from "../nouns.ts";
import { DestroyDialog } from "./destroy-dialog.tsx";
import { forEachQueue, useSeenQueues } from "./each-queue.ts";

interface Props {
  /** As they were when the dialog opened: their `through` spares what has arrived since. */
  queues: readonly Queue[];
  onStarted: (jobs: Job[]) => void;
  onClose: () => void;
}

export function PurgeDialog({ queues: asked, onStarted, onClose }: Props): ReactElement {
  const workspace = useWorkspace().name;
  const [started] = useState(() => new Map<string, Job>());
  const [queues, guard] = useSeenQueues(asked, started);
  const purgeOne = (queue: Queue): Promise<Job> =>
    guard(
      request("POST /workspaces/{workspace}/queues/{name}/purge", {
        params: { workspace, name: queue.name },
        body: { through: queue.through },
        seen: { replays: Number(isReplaying(queue)) },
      }),
    );
  const purge = useAction(() => forEachQueue(queues, purgeOne, started), {
    onDone(jobs) {
      onStarted(jobs);
      onClose();
    },
  });
  const messages = counted(heldBy(queues), "message");
  const inFlight = queues.reduce((sum, { stats }) => sum + stats.inFlight, 0);
  const replaying = queues.filter(isReplaying).map(({ name }) => name);

  return (
    <DestroyDialog verb="Purge" confirmLabel={`Purge ${messages}`} action={purge} {...{ queues, onClose }}>
      <p>
        <b>
          {messages} will be deleted for good
          {inFlight > 0 && `, including ${formatCount(inFlight)} in flight`}.
        </b>{" "}
        Messages that arrive from now on stay, and so do failures and settings.
      </p>
      {replaying.length > 0 && (
        <Notice tone="warning">
          <p>This also ends the running replay of {new Intl.ListFormat("en").format(replaying)}.</p>
        </Notice>
      )}
    </DestroyDialog>
  );
}
