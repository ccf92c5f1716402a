import { type Cause, causeSize } from "@respool/contracts";
import { lazy, type ReactElement, Suspense } from "react";
import { useLiveQuery } from "../../../api/query.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { DeletionDetail, KeepLonger, urgencyOf } from "../../../shared/deletion.tsx";
import { Template } from "../../../shared/error-template.tsx";
import { alertsQuery, queueQuery } from "../../../shared/queries.ts";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { counted, formatCount } from "../../../ui/figures.ts";
import { LazyDisclosure } from "../../../ui/lazy-disclosure.tsx";
import { Notice } from "../../../ui/notice.tsx";
import { Panel } from "../../../ui/panel.tsx";
import { Time } from "../../../ui/time.tsx";
import { KindLabel } from "../labels.tsx";
import { REASON_WORDS } from "../wording.ts";
import { CauseActions } from "./cause-actions.tsx";
import { CauseExplanation } from "./cause-explanation.tsx";
import { CauseOutcome } from "./cause-outcome.tsx";
import styles from "./causes.module.css";
import { HandoverNote } from "./handover-note.tsx";
import { OverflowNote } from "./overflow-note.tsx";
import { useReplayOptions } from "./use-replay-options.ts";

function DeletionNote({ cause: { deletion, queue, queueGone } }: { cause: Cause }): ReactElement | null {
  if (!deletion) return null;
  const { count, fate, tone } = urgencyOf(deletion);
  const about = { deletion, queue, queueGone };
  return (
    <Notice tone={tone}>
      <p>
        <b>
          {formatCount(count)} {fate}.
        </b>{" "}
        <DeletionDetail {...about} />
      </p>
      <KeepLonger {...about} />
    </Notice>
  );
}

const CauseSnooze = lazy(async () => ({
  default: (await import("../../../shared/cause-snooze.tsx")).CauseSnooze,
}));

/** Without a webhook that hears of causes, there is nothing to snooze. */
function CauseAlerts({ id }: { id: string }): ReactElement | null {
  const { data } = useLiveQuery(alertsQuery(useWorkspace().name));
  if (!data?.webhooks.some(({ kinds }) => kinds.some((kind) => kind.endsWith("-cause")))) return null;
  return (
    <Suspense>
      <CauseSnooze id={id} until={data.snoozedCauses.find((cause) => cause.id === id)?.until} />
    </Suspense>
  );
}

const Breakdown = lazy(async () => ({ default: (await import("./breakdown.tsx")).Breakdown }));
const HandoverForm = lazy(async () => ({ default: (await import("./handover-form.tsx")).HandoverForm }));

function CardExtras({ cause }: { cause: Cause }): ReactElement {
  return (
    <div className={styles.settings}>
      {causeSize(cause) > 0 && (
        <LazyDisclosure title="Times and values">
          <Breakdown cause={cause} />
        </LazyDisclosure>
      )}
      <LazyDisclosure title="Owner and note" summary={cause.handover?.owner ?? undefined} holdsDraft>
        <HandoverForm cause={cause} />
      </LazyDisclosure>
    </div>
  );
}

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
