import { type Cause, causeSize } from "@respool/contracts";
import type { ReactElement } from "react";
import { useLiveQuery } from "../../../api/query.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { Template } from "../../../shared/error-template.tsx";
import { queueQuery } from "../../../shared/queries.ts";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { counted } from "../../../ui/figures.ts";
import { Notice } from "../../../ui/notice.tsx";
import { Panel } from "../../../ui/panel.tsx";
import { Time } from "../../../ui/time.tsx";
import { KindLabel } from "../labels.tsx";
import { REASON_WORDS } from "../wording.ts";
import { CardExtras } from "./card-extras.tsx";
import { CauseActions } from "./cause-actions.tsx";
import { CauseAlerts } from "./cause-alerts.tsx";
import { CauseExplanation } from "./cause-explanation.tsx";
import { CauseOutcome } from "./cause-outcome.tsx";
import { DeletionNote } from "./deletion-note.tsx";
import { HandoverNote } from "./handover-note.tsx";
import { OverflowNote } from "./overflow-note.tsx";
import { useReplayOptions } from "./use-replay-options.ts";

interface Props {
  cause: Cause;
  onNext?: () => void;
}

export function CauseCard({ cause, onNext }: Props): ReactElement {
  const options = useReplayOptions(cause);
  const queueName = cause.queueGone ? (options.toQueue ?? cause.job?.queue ?? cause.queue) : cause.queue;
  const hasQueue = !cause.queueGone || queueName !== cause.queue;
  const queue = useLiveQuery({ ...queueQuery(useWorkspace().name, queueName), enabled: hasQueue }).data;

  const isEmpty = causeSize(cause) === 0;
  const isWorking = cause.job?.state === "running";
  const happened = REASON_WORDS[cause.reason].happened(cause);
  const isCleared = isEmpty && !isWorking && cause.test?.state !== "waiting";
  const emptyTitle = isCleared ? "This cause is cleared" : "Its last messages are on their way";
  return (
    <Panel
      title={isEmpty ? emptyTitle : `${counted(causeSize(cause), "message")} ${happened}`}
      subtitle={
        isEmpty ? (
          <Template text={cause.template} />
        ) : (
          <>
            First at <Time at={cause.firstAt} precision="minute" />, last at{" "}
            <Time at={cause.lastAt} precision="minute" /> · <KindLabel kind={cause.kind} />
          </>
        )
      }
    >
      {!isEmpty && cause.cameBackAt && (
        <Notice tone="warning">
          <p>
            <b>It came back</b> at <Time at={cause.cameBackAt} precision="minute" />, after it had been
            cleared.
          </p>
        </Notice>
      )}
      <DeletionNote cause={cause} />
      {cause.handover && (cause.handover.owner ?? cause.handover.note) && (
        <Notice>
          <HandoverNote handover={cause.handover} />
        </Notice>
      )}
      {!isEmpty && <CauseExplanation cause={cause} queue={queue} />}
      <OverflowNote cause={cause} />
      <CauseOutcome cause={cause} queue={queue} />
      {!isCleared && <CauseActions cause={cause} queue={queue} options={options} />}
      {!isEmpty && <CauseAlerts id={cause.id} />}
      {isEmpty && onNext && (
        <ButtonRow>
          <Button variant={isCleared ? "primary" : "plain"} onPress={onNext}>
            Go to the next cause
          </Button>
        </ButtonRow>
      )}
      {(!isCleared || cause.handover) && <CardExtras cause={cause} />}
    </Panel>
  );
}
