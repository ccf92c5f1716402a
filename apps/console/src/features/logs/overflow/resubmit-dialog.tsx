import { type ReactElement, useState } from "react";
import { request } from "../../../api/request.ts";
import { useAction } from "../../../api/use-action.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { needsTarget, StaleChoice, TargetChoice } from "../../../shared/selection/replay-choices.tsx";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { counted } from "../../../ui/figures.ts";
import { ErrorNotice, Notice } from "../../../ui/notice.tsx";
import type { Summary } from "../queries.ts";
import { scopeOf } from "./overflow-words.ts";

export function ResubmitDialog({ seen, onClose }: { seen: Summary; onClose: () => void }): ReactElement {
  const params = { workspace: useWorkspace().name };
  const { filter, count, needQueue, through } = seen;
  const [deliverStale, setDeliverStale] = useState(false);
  const [toQueue, setToQueue] = useState<string>();
  const body = { ...filter, through, deliverStale, toQueue };
  const resubmit = useAction(
    () => request("POST /workspaces/{workspace}/overflow/resubmit-all", { params, body }),
    {
      onDone: onClose,
    },
  );

  const needsChoice = needQueue === count;
  const unavailable = needsChoice && toQueue === undefined ? needsTarget("resubmitted") : undefined;
  const messages = counted(count, "message");
  return (
    <Dialog title={`Resubmit ${messages}?`} onClose={onClose}>
      <p>
        {scopeOf(filter)} Each enters {needsChoice ? "the queue that you choose" : "its own queue"} once that
        has room. Stale ones stay here unless you tick the box.
      </p>
      {needsChoice && <TargetChoice verb="resubmitted" value={toQueue} onChange={setToQueue} />}
      {!needsChoice && needQueue > 0 && (
        <Notice>
          {counted(needQueue, "message has", "messages have")} no queue, and will stay. Resubmit again
          afterwards to choose one.
        </Notice>
      )}
      <StaleChoice value={deliverStale} onChange={setDeliverStale} />
      <ErrorNotice error={resubmit.error} />
      <ButtonRow align="end" reasons={[unavailable]}>
        <Button onPress={onClose}>Cancel</Button>
        <Button
          variant="primary"
          unavailable={unavailable}
          isBusy={resubmit.isBusy}
          onPress={() => resubmit.run()}
        >
          Resubmit {messages}
        </Button>
      </ButtonRow>
    </Dialog>
  );
}
