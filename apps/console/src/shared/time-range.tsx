import { lazy, type ReactElement } from "react";
import { LazyDisclosure } from "../ui/lazy-disclosure.tsx";
import { useTimeText } from "../ui/time.tsx";
import { timeIn } from "./address-time.ts";
import type { TimeRangeProps } from "./time-range-form.tsx";

const TimeRangeForm = lazy(async () => ({ default: (await import("./time-range-form.tsx")).TimeRangeForm }));

export function TimeRange(props: TimeRangeProps): ReactElement {
  const { from, before } = props;
  const textOf = useTimeText();
  const wordsFor = (bound: string): string =>
    timeIn(bound) ? textOf(bound) : `“${bound}”, which is no time`;
  const summary = [from && `from ${wordsFor(from)}`, before && `before ${wordsFor(before)}`]
    .filter(Boolean)
    .join(", ");
  return (
    <LazyDisclosure holdsDraft title="Time range" summary={summary || "any time"}>
      <TimeRangeForm {...props} />
    </LazyDisclosure>
  );
}
