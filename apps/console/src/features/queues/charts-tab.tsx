import type { ReactElement } from "react";
import { useSearchParams } from "../../shared/route.ts";
import { RangePicker } from "../../shared/stats/range-picker.tsx";
import { DEFAULT_RANGE } from "../../shared/stats/ranges.ts";
import { StatsCharts } from "../../shared/stats/stats-charts.tsx";

const CHARTS = ["throughput", "trouble", "depth", "age", "latency", "spool"] as const;

export function ChartsTab({ name }: { name: string }): ReactElement {
  const [{ range = DEFAULT_RANGE }, setSearch] = useSearchParams("queues/$name");
  return (
    <>
      <div>
        <RangePicker value={range} onChange={(next) => setSearch({ range: next })} />
      </div>
      <StatsCharts queue={name} range={range} charts={CHARTS} />
    </>
  );
}
