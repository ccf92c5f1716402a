import type { Page, Queue, Workspace } from "@respool/contracts";
import type { ReactElement } from "react";
import { useLiveQuery } from "../../../api/query.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { counted } from "../../../ui/figures.ts";
import { PageHeader } from "../../../ui/page-header.tsx";
import { Tabs } from "../../../ui/tabs.tsx";
import { anyEndpointQuery, queuePageQuery } from "../queries.ts";
import { CreateScreen } from "../settings/create-screen.tsx";
import { useListView } from "./list-view.tsx";
import { QueuePanel } from "./queue-panel.tsx";

const TABS = [
  { id: "queue", label: "Queues" },
  { id: "topic-endpoint", label: "Topic Endpoints" },
] as const;

/** The workspace counts both types as one, so the sentence must not pass them all off as the first tab's. */
function sentenceOf({ queues, waiting }: Workspace["stats"], hasEndpoints: boolean): string {
  if (queues === 0) return "No queues yet.";
  const all = hasEndpoints
    ? counted(queues, "topic endpoint", "queues and topic endpoints")
    : counted(queues, "queue");
  return `${all}, ${waiting === 0 ? "nothing" : counted(waiting, "message")} waiting.`;
}

/** Speaks only of the page that is shown, so it names a queue and gives no total. */
function asideOf(page: Page<Queue> | undefined): string | undefined {
  const [first, ...others] = page?.items.filter(({ output }) => output?.down) ?? [];
  if (!first) return undefined;
  if (others.length === 0) return `The output of ${first.name} is down.`;
  return `The outputs of ${first.name} and ${others.length} more are down.`;
}

function QueueList(): ReactElement {
  const { name: workspace, stats } = useWorkspace();
  const [view, setView] = useListView();
  const endpoints = useLiveQuery(anyEndpointQuery(workspace));
  const reading = useLiveQuery(queuePageQuery(workspace, view));
  // The other tab's rows must not stand in for this one's while they load.
  const data = reading.data?.view.type === view.type ? reading.data : undefined;

  return (
    <>
      <PageHeader
        title="Queues"
        sentence={sentenceOf(stats, Boolean(endpoints.data?.items.length))}
        aside={asideOf(data)}
      />
      <Tabs label="Type" tabs={TABS} selected={view.type} onChange={(type) => setView({ type })}>
        <QueuePanel key={workspace} reading={{ ...reading, data }} />
      </Tabs>
    </>
  );
}

export function QueuesScreen(): ReactElement {
  const [{ view }] = useSearchParams("queues");
  return view === "new" ? <CreateScreen /> : <QueueList />;
}
