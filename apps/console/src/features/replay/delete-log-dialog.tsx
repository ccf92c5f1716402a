import type { ReplayLog } from "@respool/contracts";
import type { ReactElement } from "react";
import { request } from "../../api/request.ts";
import { useSeen } from "../../api/seen.ts";
import { useAction } from "../../api/use-action.ts";
import { useWorkspace } from "../../api/workspace.ts";
import { announce } from "../../ui/announce.ts";
import { ConfirmDialog } from "../../ui/confirm-dialog.tsx";
import { counted, formatBytes } from "../../ui/figures.ts";
import { FailingReplays, useRunningReplays } from "./failing-replays.tsx";

export function DeleteLogDialog({ log, onClose }: { log: ReplayLog; onClose: () => void }): ReactElement {
  const params = { workspace: useWorkspace().name };
  // A screen reader would read the focused button again at each new message.
  const [{ messages, bytes }, guard] = useSeen(
    log.stats,
    async () => (await request("GET /workspaces/{workspace}/replay-log", { params })).stats,
  );
  const failing = useRunningReplays();
  const seen = { messages, replays: failing.length };
  const remove = useAction(
    () => guard(request("DELETE /workspaces/{workspace}/replay-log", { params, seen })),
    {
      onDone: () => announce("Deleted the replay log."),
    },
  );
  return (
    <ConfirmDialog
      title="Delete the replay log?"
      keep="Keep it"
      confirm={messages === 0 ? "Delete log" : `Delete log and ${counted(messages, "message")}`}
      action={remove}
      onClose={onClose}
    >
      <p>
        {messages === 0 ? (
          "It holds no messages now."
        ) : (
          <b>
            Its {counted(messages, "message")} ({formatBytes(bytes)}) will be deleted for good.
          </b>
        )}{" "}
        You also lose its settings and its subscriptions.
      </p>
      <p>Queues keep their own copies.</p>
      <FailingReplays queues={failing} />
    </ConfirmDialog>
  );
}
