import type { ReactElement } from "react";
import { z } from "zod";
import { useAction } from "../../../api/use-action.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { DiscardAllDialog } from "../../../shared/discard-all-dialog.tsx";
import { useReplaysOver } from "../../../shared/use-replays-over.tsx";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { counted } from "../../../ui/figures.ts";
import type { DialogEnds } from "../../../ui/form.tsx";
import { ErrorNotice } from "../../../ui/notice.tsx";
import { Checkbox } from "../../../ui/toggles.tsx";
import { useForm } from "../../../ui/use-form.ts";
import { DEFAULT_STOP_AFTER_FAILURES } from "../causes/pace.ts";
import { useRecentJobs } from "../queries.ts";
import { discard, type Seen, sendAgain } from "./sent-actions.ts";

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

export function SendAgainDialog({ seen, onDone, onClose }: { seen: Seen } & DialogEnds): ReactElement {
  const workspace = useWorkspace().name;
  const form = useForm(z.object({ deliverStale: z.boolean() }), { deliverStale: false });
  const send = useAction(() => sendAgain(workspace, seen, form.values.deliverStale), { onDone });
  const messages = counted(seen.count, "message");
  return (
    <Dialog title={`Send ${messages} again?`} onClose={onClose}>
      <p>
        Do this when the other broker or its consumer has lost a message. A consumer that has handled one{" "}
        <b>gets it twice</b>.
        {!seen.scope.ids && ` It stops once ${DEFAULT_STOP_AFTER_FAILURES} have come back.`}
      </p>
      <Checkbox label="Also send what is past its expiry" {...form.toggle("deliverStale")} />
      <ErrorNotice error={send.error} />
      <ButtonRow align="end">
        <Button onPress={onClose}>Cancel</Button>
        <Button variant="primary" isBusy={send.isBusy} onPress={() => send.run()}>
          Send {messages} again
        </Button>
      </ButtonRow>
    </Dialog>
  );
}
