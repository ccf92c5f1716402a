import { type Cause, causeSize, type Queue } from "@respool/contracts";
import { lazy, type ReactElement, Suspense, useState } from "react";
import { useMissingGrant } from "../../../api/workspace.ts";
import {
  needsAcknowledgement,
  needsTarget,
  StaleChoice,
  TargetChoice,
  useReplayBan,
} from "../../../shared/selection/replay-choices.tsx";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { formatCount } from "../../../ui/figures.ts";
import { LazyDisclosure } from "../../../ui/lazy-disclosure.tsx";
import { ErrorNotice, Notice } from "../../../ui/notice.tsx";
import { SharedReasons } from "../../../ui/reasons.tsx";
import { Checkbox } from "../../../ui/toggles.tsx";
import styles from "./causes.module.css";
import { HoldSwitch } from "./hold-switch.tsx";
import { type Act, latestAct } from "./latest-act.ts";
import { paceFault } from "./pace.ts";
import { PaceFields } from "./pace-fields.tsx";
import { type CauseReplay, useCauseReplay } from "./use-cause-replay.ts";
import type { ReplayOptions } from "./use-replay-options.ts";

const DiscardCauseDialog = lazy(async () => ({
  default: (await import("./discard-cause-dialog.tsx")).DiscardCauseDialog,
}));

interface ReplayButtonsProps {
  cause: Cause;
  replay: CauseReplay;
  unavailable: string | undefined;
}

function labelOf(act: Act, count: number): string {
  const figure = formatCount(count);
  if (act.type === "test") return `Replay the other ${figure}`;
  const wasCutShort = act.type === "job" && act.job.type === "cause-replay" && act.job.state !== "done";
  return wasCutShort ? `Go on with the other ${figure}` : `Replay all ${figure}`;
}

function ReplayButtons({ cause, replay, unavailable }: ReplayButtonsProps): ReactElement[] {
  // A person who has heard "Replay all 200" must not replay 5,200 with their next key.
  const [atFocus, setAtFocus] = useState<Cause | null>(null);
  const seen = atFocus && causeSize(atFocus) <= causeSize(cause) ? atFocus : cause;

  const act = latestAct(cause);
  const isProven = act.type === "test" && act.test.state === "delivered";
  const shared = { unavailable, isBusy: replay.isBusy };
  const buttons = [
    <Button key="test" {...shared} variant={isProven ? "plain" : "primary"} onPress={replay.test}>
      Replay 1 to test
    </Button>,
    <Button
      key="all"
      {...shared}
      variant={isProven ? "primary" : "plain"}
      onFocusChange={(hasFocus) => setAtFocus(hasFocus ? cause : null)}
      onPress={() => {
        replay.replayThrough(seen.through);
        setAtFocus(null);
      }}
    >
      {labelOf(act, causeSize(seen))}
    </Button>,
  ];
  return isProven ? buttons.reverse() : buttons;
}

const ONLY_SELECTIONS = "A mixed group can only be replayed or discarded by selection, in the list below.";

interface Props {
  cause: Cause;
  queue: Queue | undefined;
  options: ReplayOptions;
}

function missingChoice(cause: Cause, options: ReplayOptions): string | undefined {
  if (cause.queueGone && options.toQueue === undefined) return needsTarget("replayed");
  if (cause.needsOrigin && (options.toQueue ?? cause.queue) === cause.queue)
    return "To replay, first name the queue that these failed in.";
  return cause.kind === "needs-acknowledgement" && !options.deliverStale
    ? needsAcknowledgement("replayed")
    : undefined;
}

export function CauseActions({ cause, queue, options }: Props): ReactElement {
  const missingGrant = useMissingGrant("durability:write");
  const replayBan = useReplayBan("replayed");
  const replay = useCauseReplay(cause, options);
  const [toDiscard, setToDiscard] = useState<Cause | null>(null);

  const whyNoDiscard = missingGrant ?? (cause.mixed ? ONLY_SELECTIONS : undefined);
  const whyNoReplay = whyNoDiscard ?? replayBan ?? missingChoice(cause, options) ?? paceFault(options);
  const canAct = causeSize(cause) > 0 && cause.job?.state !== "running";
  const showsHold = queue !== undefined && !cause.queueGone;
  return (
    <>
      {canAct && cause.queueGone && (
        <TargetChoice
          verb="replayed"
          value={options.toQueue}
          onChange={(toQueue) => options.change({ toQueue })}
        />
      )}
      {canAct && !cause.queueGone && options.toQueue !== undefined && (
        <Notice>
          <p>
            A test or replay goes into <b>{options.toQueue}</b>, and not into {cause.queue}.
          </p>
        </Notice>
      )}
      {canAct && options.offersStale && (
        <StaleChoice
          value={options.deliverStale}
          onChange={(deliverStale) => options.change({ deliverStale })}
        />
      )}
      {canAct && options.offersNewKeys && (
        <Checkbox
          label="Send with new idempotency keys"
          description="For a destination that repeats its stored answer to a key. It may then do part of the work twice."
          isSelected={options.newKeys}
          onChange={(newKeys) => options.change({ newKeys })}
        />
      )}
      <SharedReasons reasons={[canAct ? missingGrant : undefined]} at="start">
        {canAct && (
          <ButtonRow reasons={[whyNoReplay, whyNoDiscard]}>
            <ReplayButtons cause={cause} replay={replay} unavailable={whyNoReplay} />
            <Button
              variant="danger"
              className={styles.discard}
              unavailable={whyNoDiscard}
              onPress={() => setToDiscard(cause)}
            >
              {causeSize(cause) === 1 ? "Discard this 1" : `Discard these ${formatCount(causeSize(cause))}`}
            </Button>
          </ButtonRow>
        )}
        <ErrorNotice error={replay.error} />
        {(canAct || showsHold) && (
          <div className={styles.settings}>
            {canAct && <PaceFields options={options} isInOrder={queue?.inOrder === true} />}
            {canAct && !cause.queueGone && (
              <LazyDisclosure title="Another queue" summary={options.toQueue}>
                <TargetChoice
                  verb="replayed"
                  value={options.toQueue ?? cause.queue}
                  onChange={(toQueue) => options.change({ toQueue })}
                />
              </LazyDisclosure>
            )}
            {showsHold && <HoldSwitch queue={queue} />}
          </div>
        )}
      </SharedReasons>
      <Suspense>
        {toDiscard && <DiscardCauseDialog seen={toDiscard} now={cause} onClose={() => setToDiscard(null)} />}
      </Suspense>
    </>
  );
}
