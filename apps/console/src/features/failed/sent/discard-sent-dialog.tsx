import type { ReactElement } from "react";
import { useWorkspace } from "../../../api/workspace.ts";
import { DiscardAllDialog } from "../../../shared/discard-all-dialog.tsx";
import { useReplaysOver } from "../../../shared/use-replays-over.tsx";
import type { DialogEnds } from "../../../ui/form.tsx";
import { useRecentJobs } from "../queries.ts";
import { discard, type Seen } from "./sent-actions.ts";

export function DiscardSentDialog({ seen, onDone, onClose }: { seen: Seen } & DialogEnds): ReactElement {
  const workspace = useWorkspace().name;
  const replays = useReplaysOver("sent", useRecentJobs());
  return (
    <DiscardAllDialog
      count={seen.count}
      which="What the other broker has is not touched, but Respool can no longer send it again."
      newer={false}
      start={() => replays.guard(discard(workspace, seen, replays.seen)).then(onDone)}
      onClose={onClose}
    >
      {replays.warning}
    </DiscardAllDialog>
  );
}
