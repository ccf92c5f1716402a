import type { TrimPreview, TrimRequest } from "@respool/contracts";
import type { ReactElement } from "react";
import { useLiveQuery } from "../../../api/query.ts";
import { request } from "../../../api/request.ts";
import { useAction } from "../../../api/use-action.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { ConfirmDialog } from "../../../ui/confirm-dialog.tsx";
import { counted, formatBytes } from "../../../ui/figures.ts";
import { Time } from "../../../ui/time.tsx";
import { FailingReplays } from "../failing-replays.tsx";
import { trimPreviewQuery } from "../queries.ts";

export interface TrimProposal {
  cut: TrimRequest;
  /** As it was when the operator pressed the button. */
  seen: TrimPreview;
}

export function TrimDialog({ cut, seen, onClose }: TrimProposal & { onClose: () => void }): ReactElement {
  const params = { workspace: useWorkspace().name };
  // Messages logged after the operator looked must survive.
  const body = { ...cut, through: seen.through };
  // A replay may start while the dialog is open.
  const { breaks } = useLiveQuery(trimPreviewQuery(params.workspace, body)).data ?? seen;
  const trim = useAction(
    () =>
      request("POST /workspaces/{workspace}/replay-log/trim", {
        params,
        body,
        seen: { replays: breaks.length },
      }),
    {
      onDone: onClose,
    },
  );
  const messages = counted(seen.messages, "message");
  return (
    <ConfirmDialog
      title={`Trim ${messages} from the log?`}
      keep={seen.messages === 1 ? "Keep it" : "Keep them"}
      confirm={`Trim ${messages}`}
      action={trim}
      onClose={onClose}
    >
      <p>
        <b>
          {cut.before ? (
            <>
              All that was logged before <Time at={cut.before} />
            </>
          ) : (
            "All that the log holds"
          )}{" "}
          ({formatBytes(seen.bytes)}) goes for good,
        </b>{" "}
        and can no longer be replayed.
      </p>
      <p>Queues keep their own copies, and whatever is logged from now on stays.</p>
      <FailingReplays queues={breaks} />
    </ConfirmDialog>
  );
}
