import type { Cause } from "@respool/contracts";
import { mayNeedNewKeys } from "@respool/contracts";
import { useState } from "react";
import { latestAct } from "./latest-act.ts";
import { DEFAULT_STOP_AFTER_FAILURES, type Pace } from "./pace.ts";

interface Chosen extends Pace {
  deliverStale: boolean;
  toQueue: string | undefined;
  /** Until it is chosen, as in the last test or the unfinished replay. */
  newKeys: boolean | undefined;
  /** The server said that only stale messages are left. */
  wasRefusedAsStale: boolean;
}

export interface ReplayOptions extends Chosen {
  offersStale: boolean;
  newKeys: boolean;
  offersNewKeys: boolean;
  change: (change: Partial<Chosen>) => void;
}

export function useReplayOptions(cause: Cause): ReplayOptions {
  const { job } = cause;
  const isUnfinished = job?.type === "cause-replay" && job.state !== "done";
  const [chosen, setChosen] = useState<Chosen>({
    deliverStale: false,
    // A replay that is taken up again goes where it went before.
    toQueue: isUnfinished && !cause.queueGone ? (job.queue ?? undefined) : undefined,
    newKeys: undefined,
    perSecond: null,
    stopAfterFailures: DEFAULT_STOP_AFTER_FAILURES,
    wasRefusedAsStale: false,
  });
  // What a test has proved holds only for a replay that is sent the same way.
  const act = latestAct(cause);
  const hadNewKeys = act.type === "test" ? act.test.newKeys : isUnfinished && job.newKeys;
  const hasSkipped = (cause.job?.skipped ?? 0) > 0;
  return {
    ...chosen,
    toQueue: chosen.toQueue === cause.queue && !cause.queueGone ? undefined : chosen.toQueue,
    // A ticked box stays in sight: it must never go on acting unseen.
    offersStale:
      cause.kind === "needs-acknowledgement" || hasSkipped || chosen.wasRefusedAsStale || chosen.deliverStale,
    newKeys: chosen.newKeys ?? hadNewKeys === true,
    offersNewKeys: mayNeedNewKeys(cause) || hadNewKeys === true || chosen.newKeys === true,
    change: (change) => setChosen((before) => ({ ...before, ...change })),
  };
}
