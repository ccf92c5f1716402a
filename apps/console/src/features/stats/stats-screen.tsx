import { Link } from "@tanstack/react-router";
import { type ReactElement, useState } from "react";
import { useLiveQuery } from "../../api/query.ts";
import { useWorkspace } from "../../api/workspace.ts";
import { FirstMessage } from "../../shared/first-message.tsx";
import { statsQuery } from "../../shared/queries.ts";
import { useSearchParams } from "../../shared/route.ts";
import { isJustBegun } from "../../shared/stats/history.ts";
import { RangePicker } from "../../shared/stats/range-picker.tsx";
import { DEFAULT_RANGE } from "../../shared/stats/ranges.ts";
import { type ChartName, StatsCharts } from "../../shared/stats/stats-charts.tsx";
import { buttonClass } from "../../ui/button.tsx";
import { PageHeader } from "../../ui/page-header.tsx";
import { Panel } from "../../ui/panel.tsx";
import { ScopePicker } from "./scope-picker.tsx";
import { sentenceOf } from "./sentence.ts";
import { SpoolNow } from "./spool-now.tsx";
import styles from "./stats.module.css";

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
