import type { StatsFlows, StatsRange } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import { type ReactElement, useState } from "react";
import { useLiveQuery } from "../../api/query.ts";
import { useWorkspace } from "../../api/workspace.ts";
import { FirstMessage } from "../../shared/first-message.tsx";
import { statsQuery } from "../../shared/queries.ts";
import { useSearchParams } from "../../shared/route.ts";
import { isJustBegun } from "../../shared/stats/history.ts";
import { RangePicker } from "../../shared/stats/range-picker.tsx";
import { DEFAULT_RANGE, RANGE_WORDS } from "../../shared/stats/ranges.ts";
import { type Size, SizeBars } from "../../shared/stats/size-bars.tsx";
import { quotaText } from "../../shared/stats/spool.ts";
import { SpoolHolders } from "../../shared/stats/spool-holders.tsx";
import { type ChartName, StatsCharts } from "../../shared/stats/stats-charts.tsx";
import { buttonClass } from "../../ui/button.tsx";
import { formatCount } from "../../ui/figures.ts";
import { PageHeader } from "../../ui/page-header.tsx";
import { Panel } from "../../ui/panel.tsx";
import { EmptyState, Loaded } from "../../ui/states.tsx";
import { largestQueuesQuery } from "./queries.ts";
import { ScopePicker } from "./scope-picker.tsx";
import styles from "./stats.module.css";

function LargestQueues(): ReactElement {
  const { name: workspace, stats } = useWorkspace();
  const reading = useLiveQuery(largestQueuesQuery(workspace));
  return (
    <Loaded reading={reading} what="the largest queues">
      {({ items }) => {
        const sizes = items
          .filter((queue) => queue.stats.bytes > 0)
          .map(
            ({ name, stats: { bytes } }): Size => ({
              name,
              bytes,
              color: "blue",
              link: (
                <Link to="/w/$workspace/queues/$name" params={{ workspace, name }}>
                  {name}
                </Link>
              ),
            }),
          );
        if (sizes.length === 0) return <EmptyState title="No queue holds anything" />;
        return <SizeBars label="Largest queues" sizes={sizes} wholeBytes={stats.queuedBytes} />;
      }}
    </Loaded>
  );
}

function SpoolNow(): ReactElement {
  const { stats, maxSpoolMb } = useWorkspace();
  return (
    <div className={styles.spool}>
      <Panel
        title="What fills the spool now"
        subtitle={`${quotaText(stats.bytes, maxSpoolMb)} in use${maxSpoolMb === null ? ", with no quota" : ""}`}
      >
        <SpoolHolders />
      </Panel>
      <Panel title="Largest queues" subtitle="By the bodies of their waiting and in-flight messages">
        <LargestQueues />
      </Panel>
    </div>
  );
}

function sentenceOf(
  { published, delivered, failed }: Pick<StatsFlows, "published" | "delivered" | "failed">,
  range: StatsRange,
  queue: string | undefined,
): { main: string; aside?: string } {
  const flow =
    published + delivered === 0
      ? `${queue === undefined ? "Nothing" : "nothing"} published or delivered`
      : `${formatCount(published)} published and ${formatCount(delivered)} delivered`;
  return {
    main: `${queue === undefined ? "" : `${queue}: `}${flow} in the last ${RANGE_WORDS[range]}.`,
    aside: failed > 0 ? `${formatCount(failed)} failed.` : undefined,
  };
}

const CHARTS: readonly ChartName[] = ["throughput", "trouble", "depth", "age", "latency", "spool"];

export function StatsScreen(): ReactElement {
  const { name: workspace, stats, hasReplayLog } = useWorkspace();
  const [{ queue, range = DEFAULT_RANGE }, setSearch] = useSearchParams("stats");
  const { data, error, isPrevious } = useLiveQuery(statsQuery(workspace, range, queue));

  // Until the next answer comes, the sentence goes on describing the figures that are still shown.
  const [answered, setAnswered] = useState({ range, queue });
  if (!isPrevious && (answered.range !== range || answered.queue !== queue)) setAnswered({ range, queue });
  const isUnused = queue === undefined && stats.published === 0;
  const isCounted = data && (isUnused || queue !== undefined || !isJustBegun(data));
  const waiting = { main: error ? "The statistics are not known." : "Counting…", aside: undefined };
  const { main, aside } = isCounted ? sentenceOf(data.totals, answered.range, answered.queue) : waiting;
  const charts: readonly ChartName[] = hasReplayLog && queue === undefined ? [...CHARTS, "log"] : CHARTS;
  return (
    <>
      <PageHeader title="Stats" sentence={main} aside={aside} />
      <div className={styles.choices}>
        <ScopePicker queue={queue} onChange={(chosen) => setSearch({ queue: chosen })} />
        {queue !== undefined && !error && (
          <Link to="/w/$workspace/queues/$name" params={{ workspace, name: queue }} className={buttonClass()}>
            Open the queue
          </Link>
        )}
        <RangePicker value={range} onChange={(chosen) => setSearch({ range: chosen })} />
      </div>
      {isUnused && (
        <Panel title="Nothing to chart yet">
          <FirstMessage />
        </Panel>
      )}
      <StatsCharts queue={queue} range={range} charts={isUnused ? ["throughput"] : charts} />
      {queue === undefined && !isUnused && <SpoolNow />}
    </>
  );
}
