import { Download } from "lucide-react";
import { type ReactElement, useState } from "react";
import { urlOf } from "../../../api/endpoint.ts";
import { request } from "../../../api/request.ts";
import { useSeen } from "../../../api/seen.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { DiscardAllDialog } from "../../../shared/discard-all-dialog.tsx";
import { useReplayBan } from "../../../shared/selection/replay-choices.tsx";
import { useReplaysOver } from "../../../shared/use-replays-over.tsx";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { DownloadLink } from "../../../ui/download-link.tsx";
import { formatCount } from "../../../ui/figures.ts";
import type { Summary } from "../queries.ts";
import { scopeOf } from "./overflow-words.ts";
import { ResubmitDialog } from "./resubmit-dialog.tsx";

function validateResubmit({ filter, resubmitting }: Summary): string | undefined {
  if (filter.why === "damaged-body") return "A damaged body is never delivered.";
  return resubmitting ? "A resubmit of these is running. Wait until it ends, or cancel it." : undefined;
}

function exportUrl(params: { workspace: string }, { filter, through }: Summary): string {
  return urlOf("GET /workspaces/{workspace}/overflow/export", { params, query: { ...filter, through } });
}

function DiscardDialog({
  opened,
  now,
  onClose,
}: {
  opened: Summary;
  now: Summary;
  onClose: () => void;
}): ReactElement {
  const params = { workspace: useWorkspace().name };
  const { filter } = opened;
  const [summary, guard] = useSeen(opened, async () => ({
    ...(await request("GET /workspaces/{workspace}/overflow/summary", { params, query: filter })),
    filter,
  }));
  const replays = useReplaysOver("overflow");
  const { count, through } = summary;
  const input = { params, body: { ...filter, through, confirmCount: count }, seen: replays.seen };
  return (
    <DiscardAllDialog
      count={count}
      which={scopeOf(filter)}
      exportUrl={exportUrl(params, summary)}
      newer={now.count > count && `${formatCount(now.count - count)} more came`}
      start={() => guard(replays.guard(request("POST /workspaces/{workspace}/overflow/discard-all", input)))}
      onClose={onClose}
    >
      {replays.warning}
    </DiscardAllDialog>
  );
}

/** For all that match. A dialog keeps the summary that it was opened with. */
export function BulkActions({ summary }: { summary: Summary }): ReactElement {
  const params = { workspace: useWorkspace().name };
  const missingGrant = useMissingGrant("durability:write");
  const whyNoResubmit = useReplayBan("resubmitted") ?? validateResubmit(summary);
  const [toResubmit, setToResubmit] = useState<Summary | null>(null);
  const [toDiscard, setToDiscard] = useState<Summary | null>(null);

  const all = summary.count === 1 ? "this 1" : `all ${formatCount(summary.count)}`;
  return (
    <>
      {summary.count > 0 && (
        <ButtonRow reasons={[whyNoResubmit, missingGrant]}>
          <Button variant="primary" unavailable={whyNoResubmit} onPress={() => setToResubmit(summary)}>
            Resubmit {all}
          </Button>
          <DownloadLink href={exportUrl(params, summary)}>
            <Download aria-hidden />
            Export
          </DownloadLink>
          <Button variant="danger" unavailable={missingGrant} onPress={() => setToDiscard(summary)}>
            Discard {all}
          </Button>
        </ButtonRow>
      )}
      {toResubmit && <ResubmitDialog seen={toResubmit} onClose={() => setToResubmit(null)} />}
      {toDiscard && <DiscardDialog opened={toDiscard} now={summary} onClose={() => setToDiscard(null)} />}
    </>
  );
}
