import { REASON_LABELS, type TimelineEvent } from "@respool/contracts";
import type { ReactElement } from "react";
import { Time } from "../../ui/time.tsx";
import { Steps } from "./steps.tsx";

function titleOf({ type, attempt, reason, actor, queue, source }: TimelineEvent): string {
  const act = `${actor ? ` by ${actor}` : ""}${queue ? ` into ${queue}` : ""}`;
  switch (type) {
    case "published":
      return "Published";
    case "attempt-failed":
      return attempt === undefined ? "An attempt failed" : `Attempt ${attempt} failed`;
    case "failed": {
      const when = attempt ? ` at attempt ${attempt}` : "";
      const why = reason ? `: ${REASON_LABELS[reason].toLowerCase()}` : "";
      return `Failed${when}${why}${actor ? ` (${actor})` : ""}`;
    }
    case "tested":
      return `Replayed as a test${act}`;
    case "replayed":
      return `Replayed${act}`;
    case "replayed-from-log":
      return `Replayed from the log${act}`;
    case "imported":
      return `Imported${act}`;
    case "drained":
      return `Drained from the source ${source}`;
    case "came-back":
      return "Came back to the dead-letter queue";
    case "overflowed":
      return "Set aside in Overflow";
    case "resubmitted":
      return `Resubmitted${act}`;
    case "edited":
      return `Payload edited${act}`;
    case "taken-back":
      return "Taken back, as its replay ended";
    case "brought-back":
      return `Brought back to Failed messages${act}`;
  }
}

export function TimelineTab({ message }: { message: { timeline: TimelineEvent[] } }): ReactElement {
  const steps = message.timeline.map((event) => ({
    title: titleOf(event),
    aside: <Time at={event.at} precision="millisecond" />,
    code: event.error,
    isFault: ["failed", "attempt-failed", "came-back"].includes(event.type),
  }));
  return <Steps label="What happened, oldest first" steps={steps} />;
}
