import type { Queue } from "@respool/contracts";
import type { ReactElement } from "react";
import { request } from "../../../api/request.ts";
import { useSeen } from "../../../api/seen.ts";
import { useAction } from "../../../api/use-action.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { ConfirmDialog } from "../../../ui/confirm-dialog.tsx";
import { counted } from "../../../ui/figures.ts";

export function CancelReplayDialog({ queue, onClose }: { queue: Queue; onClose: () => void }): ReactElement {
  const { name } = queue;
  const params = { workspace: useWorkspace().name, name };
  const { job } = queue.replay;
  const [seen, guard] = useSeen({ job: job?.id ?? null }, async () => ({
    job: (await request("GET /workspaces/{workspace}/queues/{name}", { params })).replay.job?.id ?? null,
  }));
  const cancel = useAction(
    () => guard(request("DELETE /workspaces/{workspace}/queues/{name}/replay", { params, seen })),
    {
      onDone: onClose,
    },
  );
  const unsettled = job ? job.moved - job.delivered - job.failedAgain : 0;
  return (
    <ConfirmDialog
      title={`Cancel the replay to ${name}?`}
      keep="Let it run"
      confirm="Cancel Replay"
      action={cancel}
      onClose={onClose}
    >
      <p>
        <b>{counted(unsettled, "unacknowledged message")} will be withdrawn,</b> and no more are replayed.
        What was delivered stays delivered.
      </p>
      <p>Messages that were waiting before the replay come back, except those that went to Overflow.</p>
    </ConfirmDialog>
  );
}
