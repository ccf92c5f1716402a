import { causeSize } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import { type ReactElement, useState } from "react";
import { useApi } from "../../api/use-api.ts";
import { useWorkspace } from "../../api/workspace.ts";
import { Notice } from "../../ui/notice.tsx";
import { PageHeader } from "../../ui/page-header.tsx";
import { Loaded } from "../../ui/states.tsx";
import { Tabs } from "../../ui/tabs.tsx";
import { useAddress } from "./address.ts";
import { ByCause } from "./causes/by-cause.tsx";
import { useJobs } from "./causes/use-jobs.ts";
import { ExportImportEntry } from "./export-import/export-import-entry.tsx";
import { FIRST_CAUSES } from "./first-readings.ts";
import { MessageList } from "./messages/message-list.tsx";
import { SentList } from "./sent/sent-list.tsx";
import { sentenceOf } from "./sentence.ts";

const VIEWS = [
  { id: "causes", label: "By cause" },
  { id: "all", label: "All messages" },
] as const;
const WITH_SENT = [...VIEWS, { id: "sent", label: "Sent copies" }] as const;

export function FailedScreen(): ReactElement {
  const params = { workspace: useWorkspace().name };
  const [{ view, queue }, go] = useAddress();
  const [limit, setLimit] = useState(FIRST_CAUSES);
  const causes = useApi(
    "GET /workspaces/{workspace}/causes",
    { params, query: { queue, limit, includeOverflow: true } },
    { keepPrevious: true },
  );
  const jobs = useJobs();
  const sent = useApi("GET /workspaces/{workspace}/sent", { params, query: { limit: 1 } });

  const page = causes.data;
  const sentence = page
    ? sentenceOf(page.total, page.causes, page.items[0] ? causeSize(page.items[0]) : 0)
    : { main: causes.error ? "The failures could not be counted." : "Counting the failures…" };
  return (
    <>
      <PageHeader title="Failed messages" sentence={sentence.main} aside={sentence.aside} />
      {queue && (
        <Notice>
          <p>
            Only the failures of the queue <b>{queue}</b> are shown.{" "}
            <Link to="/w/$workspace/failed" params={params} search={{ view }} activeOptions={{ exact: true }}>
              Show every queue
            </Link>
          </p>
        </Notice>
      )}
      <Tabs
        label="Views of the failed messages"
        tabs={view === "sent" || sent.data?.total ? WITH_SENT : VIEWS}
        selected={view === "all" || view === "sent" ? view : "causes"}
        onChange={(id) =>
          go({
            view: id === "causes" ? undefined : id,
            ...(id === "sent" && { cause: undefined }),
            value: undefined,
            q: undefined,
            from: undefined,
            before: undefined,
            cursor: undefined,
          })
        }
      >
        {view === "sent" ? (
          <SentList key={queue} />
        ) : view === "all" ? (
          <MessageList key={queue} />
        ) : (
          <Loaded reading={causes} what="the causes">
            {(loaded) => (
              <ByCause page={loaded} isPrevious={causes.isPrevious} jobs={jobs} onShow={setLimit} />
            )}
          </Loaded>
        )}
      </Tabs>
      <ExportImportEntry />
    </>
  );
}
