import { type Cause, causeSize } from "@respool/contracts";
import { type ReactElement, useState } from "react";
import { Button } from "../../../ui/button.tsx";
import { formatCount } from "../../../ui/figures.ts";
import { type Act, latestAct } from "./latest-act.ts";
import type { CauseReplay } from "./use-cause-replay.ts";

interface Props {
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

export function ReplayButtons({ cause, replay, unavailable }: Props): ReactElement[] {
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
