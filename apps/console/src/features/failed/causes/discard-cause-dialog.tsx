import { type Cause, causeSize } from "@respool/contracts";
import type { ReactElement } from "react";
import { urlOf } from "../../../api/endpoint.ts";
import { request } from "../../../api/request.ts";
import { useSeen } from "../../../api/seen.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { DiscardAllDialog } from "../../../shared/discard-all-dialog.tsx";
import { Template } from "../../../shared/error-template.tsx";
import { useReplaysOver } from "../../../shared/use-replays-over.tsx";
import { CodeBlock } from "../../../ui/code-block.tsx";
import { formatCount } from "../../../ui/figures.ts";
import { useRecentJobs } from "../queries.ts";

interface Props {
  /** The cause as it was when the dialog opened. Only this much is discarded. */
  seen: Cause;
  now: Cause;
  onClose: () => void;
}

export function DiscardCauseDialog({ seen: opened, now, onClose }: Props): ReactElement {
  const params = { workspace: useWorkspace().name, id: opened.id };
  const [seen, guard] = useSeen(opened, () => request("GET /workspaces/{workspace}/causes/{id}", { params }));
  const replays = useReplaysOver({ cause: opened.id }, useRecentJobs());
  const count = causeSize(seen);
  const which = { through: seen.through, includeOverflow: true };
  const body = { ...which, confirmCount: count };
  return (
    <DiscardAllDialog
      isCause
      count={count}
      which={
        <>
          From the queue <b>{seen.queue}</b>, with the cause:
        </>
      }
      exportUrl={urlOf("GET /workspaces/{workspace}/causes/{id}/export", { params, query: which })}
      newer={causeSize(now) > count && `${formatCount(causeSize(now) - count)} more failed`}
      start={() =>
        guard(
          replays.guard(
            request("POST /workspaces/{workspace}/causes/{id}/discard", { params, body, seen: replays.seen }),
          ),
        )
      }
      onClose={onClose}
    >
      <CodeBlock label="The cause">
        <Template text={seen.template} />
      </CodeBlock>
      {replays.warning}
    </DiscardAllDialog>
  );
}
