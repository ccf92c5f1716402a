import { getRouteApi, Link } from "@tanstack/react-router";
import { CircleCheck, OctagonPause } from "lucide-react";
import type { ReactElement } from "react";
import { useNodes } from "../../api/nodes.ts";
import { type Reading, useApi } from "../../api/use-api.ts";
import { useWorkspace } from "../../api/workspace.ts";
import { FirstMessage } from "../../shared/first-message.tsx";
import { RangePicker, rangeOf } from "../../shared/stats/range-picker.tsx";
import { StatsCharts } from "../../shared/stats/stats-charts.tsx";
import { useLogTroubles } from "../../shared/use-log-troubles.ts";
import { buttonClass } from "../../ui/button.tsx";
import { PageHeader } from "../../ui/page-header.tsx";
import { Panel } from "../../ui/panel.tsx";
import { EmptyState, Loaded } from "../../ui/states.tsx";
import type { Concern } from "./concern.ts";
import { ConcernList } from "./concern-list.tsx";
import { concernsOf } from "./concerns.tsx";
import styles from "./overview.module.css";
import { RightNow } from "./right-now.tsx";
import { sentenceOf } from "./sentence.ts";

const route = getRouteApi("/signed-in/w/$workspace/overview");

/** Without every answer there is no list: half of it could pass for an all-clear. */
function useConcerns(): Reading<Concern[]> {
  const workspace = useWorkspace();
  const params = { workspace: workspace.name };
  const causes = useApi("GET /workspaces/{workspace}/causes", {
    params,
    query: { limit: 1, includeOverflow: true },
  });
  const attention = useApi("GET /workspaces/{workspace}/attention", { params });
  const logs = useLogTroubles();
  const nodes = useNodes();
  const sources = useApi("GET /workspaces/{workspace}/sources", { params });
  return {
    data:
      causes.data &&
      attention.data &&
      logs.data &&
      nodes.data &&
      sources.data &&
      concernsOf(workspace, causes.data, attention.data, logs.data, nodes.data.items, sources.data.items),
    error: causes.error ?? attention.error ?? logs.error ?? nodes.error ?? sources.error,
    isPrevious: false,
    retry: () => {
      causes.retry();
      attention.retry();
      logs.retry();
      nodes.retry();
      sources.retry();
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
  const range = rangeOf(route.useSearch().range);
  const navigate = route.useNavigate();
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
        tools={
          <RangePicker
            value={range}
            onChange={(chosen) => navigate({ search: { range: chosen }, resetScroll: false })}
          />
        }
      />
    </>
  );
}
