import type { Workspace } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import { CircleCheck, OctagonPause } from "lucide-react";
import type { ReactElement } from "react";
import { type QueryResult, useLiveQuery } from "../../api/query.ts";
import { useWorkspace } from "../../api/workspace.ts";
import { FirstMessage } from "../../shared/first-message.tsx";
import { useLogTroubles } from "../../shared/log-troubles.ts";
import { useNodes } from "../../shared/nodes.ts";
import { sourcesQuery } from "../../shared/queries.ts";
import { useSearchParams } from "../../shared/route.ts";
import { RangePicker } from "../../shared/stats/range-picker.tsx";
import { DEFAULT_RANGE } from "../../shared/stats/ranges.ts";
import { StatsCharts } from "../../shared/stats/stats-charts.tsx";
import { buttonClass } from "../../ui/button.tsx";
import { counted } from "../../ui/figures.ts";
import { PageHeader } from "../../ui/page-header.tsx";
import { Panel } from "../../ui/panel.tsx";
import { EmptyState, Loaded } from "../../ui/states.tsx";
import type { Concern } from "./concern.ts";
import { ConcernList } from "./concern-list.tsx";
import { concernsOf } from "./concerns.tsx";
import styles from "./overview.module.css";
import { attentionQuery, largestCauseQuery } from "./queries.ts";
import { RightNow } from "./right-now.tsx";

function sentenceOf({ paused, stats }: Workspace, concerns: number): { main: string; aside?: string } {
  const needs = `${counted(concerns, "thing needs", "things need")} attention.`;
  if (paused) return { main: "All delivery is paused.", aside: concerns > 0 ? needs : undefined };
  if (concerns === 0 && stats.published === 0) return { main: "Nothing has been published yet." };
  return {
    main: concerns > 0 ? needs : "Nothing needs attention.",
    aside:
      stats.waiting === 0
        ? "No message is waiting."
        : `${counted(stats.waiting, "message is", "messages are")} waiting.`,
  };
}

/** Without every answer there is no list: half of it could pass for an all-clear. */
function useConcerns(): QueryResult<Concern[]> {
  const workspace = useWorkspace();
  const causes = useLiveQuery(largestCauseQuery(workspace.name));
  const attention = useLiveQuery(attentionQuery(workspace.name));
  const logs = useLogTroubles();
  const nodes = useNodes();
  const sources = useLiveQuery(sourcesQuery(workspace.name));
  const all = [causes, attention, logs, nodes, sources];
  return {
    data:
      causes.data &&
      attention.data &&
      logs.data &&
      nodes.data &&
      sources.data &&
      concernsOf(workspace, causes.data, attention.data, logs.data, nodes.data.items, sources.data.items),
    error: all.find(({ error }) => error)?.error ?? null,
    isPrevious: false,
    retry: () => {
      for (const { retry } of all) retry();
    },
  };
}

function NoConcerns(): ReactElement {
  const { name: workspace, paused, stats } = useWorkspace();
  if (paused) {
    return (
      <EmptyState icon={OctagonPause} title="Only the pause">
        Messages wait in their queues until someone resumes delivery.
      </EmptyState>
    );
  }
  if (stats.published === 0) {
    const link = (
      <Link to="/w/$workspace/queues" params={{ workspace }} className={buttonClass()}>
        Or start from Queues
      </Link>
    );
    return <FirstMessage action={link} />;
  }
  return (
    <EmptyState icon={CircleCheck} tone="good" title="All clear">
      There is no failed message, no output is down, no backlog is unread or held, and nothing is near its
      quota.
    </EmptyState>
  );
}

export function OverviewScreen(): ReactElement {
  const workspace = useWorkspace();
  const [{ range = DEFAULT_RANGE }, setSearch] = useSearchParams("overview");
  const reading = useConcerns();
  const total = reading.data?.reduce((sum, { count = 1 }) => sum + count, 0);
  const unknown = {
    main: reading.error ? "What needs attention is not known." : "Looking…",
    aside: undefined,
  };
  const { main, aside } = total === undefined ? unknown : sentenceOf(workspace, total);
  return (
    <>
      <PageHeader title="Overview" sentence={main} aside={aside} />
      <div className={styles.columns}>
        <Panel title="Needs attention" isFlush>
          <Loaded reading={reading} what="what needs attention">
            {(concerns) => <ConcernList concerns={concerns} empty={<NoConcerns />} />}
          </Loaded>
        </Panel>
        <RightNow />
      </div>
      <StatsCharts
        range={range}
        charts={["throughput"]}
        tools={<RangePicker value={range} onChange={(chosen) => setSearch({ range: chosen })} />}
      />
    </>
  );
}
