import type { FailureFilter, FailureSearch } from "@respool/contracts";
import type { ReactElement } from "react";
import { z } from "zod";
import { urlOf } from "../../../api/endpoint.ts";
import { request } from "../../../api/request.ts";
import { useAction } from "../../../api/use-action.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { DiscardAllDialog } from "../../../shared/discard-all-dialog.tsx";
import {
  needsAcknowledgement,
  needsTarget,
  TargetChoice,
} from "../../../shared/selection/replay-choices.tsx";
import { StaleOffer } from "../../../shared/selection/stale-offer.tsx";
import { useReplaysOver } from "../../../shared/use-replays-over.tsx";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { counted } from "../../../ui/figures.ts";
import { ErrorNotice } from "../../../ui/notice.tsx";
import { useTimeText } from "../../../ui/time.tsx";
import { useForm } from "../../../ui/use-form.ts";
import { DEFAULT_STOP_AFTER_FAILURES, type Pace, paceFault } from "../causes/pace.ts";
import { PaceFields } from "../causes/pace-fields.tsx";
import { useRecentJobs } from "../queries.ts";

/** A finished search, as it was when the dialog opened. */
export interface Seen extends Pick<FailureSearch, "matched" | "stale" | "queueGone"> {
  filter: FailureFilter;
  through: string;
}

interface Props {
  seen: Seen;
  onClose: () => void;
}

function Which({ filter: { cause, queue, value, q, from, before } }: Pick<Seen, "filter">): ReactElement {
  const textOf = useTimeText();
  const where = cause ? "this cause" : queue ? `the queue ${queue}` : "every queue";
  const terms = [
    q && `“${q}”`,
    value !== undefined && `the value “${value}” in the error`,
    from && `failures from ${textOf(from)}`,
    before && `failures before ${textOf(before)}`,
  ];
  return (
    <>
      The search was in {where}, for <b>{terms.filter(Boolean).join(", ")}</b>. Whatever has failed since it
      began stays.
    </>
  );
}

export function DiscardMatchesDialog({ seen: { filter, through, matched }, onClose }: Props): ReactElement {
  const params = { workspace: useWorkspace().name };
  const body = { ...filter, through, confirmCount: matched };
  const { seen, guard, warning } = useReplaysOver(filter, useRecentJobs());
  return (
    <DiscardAllDialog
      count={matched}
      which={<Which filter={filter} />}
      isSearch={Boolean(filter.q) || filter.value !== undefined}
      exportUrl={urlOf("GET /workspaces/{workspace}/failures/export", { params, query: filter })}
      newer={false}
      start={() =>
        guard(request("POST /workspaces/{workspace}/failures/discard-all", { params, body, seen }))
      }
      onClose={onClose}
    >
      {warning}
    </DiscardAllDialog>
  );
}

const choices = z.object({
  deliverStale: z.boolean(),
  toQueue: z.string().optional(),
  pace: z.custom<Pace>(),
});

export function ReplayMatchesDialog({ seen, onClose }: Props): ReactElement {
  const { filter, through, matched, stale, queueGone } = seen;
  const params = { workspace: useWorkspace().name };
  const form = useForm(choices, {
    deliverStale: false,
    pace: { perSecond: null, stopAfterFailures: DEFAULT_STOP_AFTER_FAILURES },
  });
  const { deliverStale, toQueue, pace } = form.values;
  const { perSecond, stopAfterFailures } = pace;
  const body = { ...filter, perSecond, stopAfterFailures, through, deliverStale, toQueue };
  const replay = useAction(
    () => request("POST /workspaces/{workspace}/failures/replay-all", { params, body }),
    {
      onDone: onClose,
    },
  );
  const noTarget = queueGone === matched && !toQueue ? needsTarget("replayed") : undefined;
  const unavailable =
    stale === matched && !deliverStale ? needsAcknowledgement("replayed") : (noTarget ?? paceFault(pace));
  const messages = counted(matched, "message");
  return (
    <Dialog title={`Replay ${messages}?`} onClose={onClose}>
      <p>
        Each goes to {toQueue ? `the queue ${toQueue}` : "its own queue"}. <Which filter={filter} />
      </p>
      <StaleOffer count={stale} {...form.field("deliverStale")} />
      {queueGone > 0 && (
        <>
          <p>
            {counted(queueGone, "message")} came from a deleted queue, and will stay here unless you choose
            another.
            {queueGone < matched && " All the others then go there too."}
          </p>
          <TargetChoice verb="replayed" {...form.field("toQueue")} />
        </>
      )}
      <PaceFields
        options={{ ...pace, change: (change) => form.field("pace").onChange({ ...pace, ...change }) }}
        isInOrder={false}
      />
      <ErrorNotice error={replay.error} />
      <ButtonRow align="end" reasons={[unavailable]}>
        <Button onPress={onClose}>Cancel</Button>
        <Button
          variant="primary"
          unavailable={unavailable}
          isBusy={replay.isBusy}
          onPress={() => replay.run()}
        >
          Replay {messages}
        </Button>
      </ButtonRow>
    </Dialog>
  );
}
