import type { ReactElement } from "react";
import { useLiveQuery } from "../../../api/query.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { amountText, TIME } from "../../../ui/amount.ts";
import { TimeChart } from "../../../ui/chart/time-chart.tsx";
import { formatCount } from "../../../ui/figures.ts";
import { Panel } from "../../../ui/panel.tsx";
import { Loaded } from "../../../ui/states.tsx";
import { histogramQuery } from "../queries.ts";
import { splitHistogram } from "./split-histogram.ts";

/** `going` is how many of the oldest messages the trim would take. */
export function TrimHistogram({ going }: { going: number }): ReactElement {
  const reading = useLiveQuery(histogramQuery(useWorkspace().name));
  const stepMs = reading.data?.stepMs;
  return (
    <Panel
      title="The log over time"
      subtitle={stepMs ? `Messages logged per ${amountText(stepMs, TIME).replace(/^1 /, "")}` : undefined}
    >
      <Loaded reading={reading} what="the histogram">
        {(histogram) => {
          const total = histogram.buckets.reduce((sum, { messages }) => sum + messages, 0);
          const goes = Math.min(going, total);
          return (
            <TimeChart
              label="Logged messages"
              empty="The log is empty."
              kind="bars"
              unit="count"
              stepMs={histogram.stepMs}
              points={splitHistogram(histogram, goes)}
              series={[
                { key: "goes", label: "Would go", color: "red", isHatched: true, figure: formatCount(goes) },
                { key: "stays", label: "Would stay", color: "blue", figure: formatCount(total - goes) },
              ]}
            />
          );
        }}
      </Loaded>
    </Panel>
  );
}
