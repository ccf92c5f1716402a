import { causeSize } from "@respool/contracts";
import { keepPreviousData } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { lazy, type ReactElement, Suspense, useState } from "react";
import { useLiveQuery } from "../../api/query.ts";
import { useWorkspace } from "../../api/workspace.ts";
import { causesQuery } from "../../shared/queries.ts";
import { useSearchParams } from "../../shared/route.ts";
import { useAnnounceJobs } from "../../shared/use-announce-jobs.ts";
import { Notice } from "../../ui/notice.tsx";
import { PageHeader } from "../../ui/page-header.tsx";
import { Loaded, LoadingState } from "../../ui/states.tsx";
import { Tabs } from "../../ui/tabs.tsx";
import { ByCause } from "./causes/by-cause.tsx";
import { ExportImportEntry } from "./export-import/export-import-entry.tsx";
import { MessageList } from "./messages/message-list.tsx";
import { FIRST_CAUSES, sentQuery, useRecentJobs } from "./queries.ts";
import { sentenceOf } from "./sentence.ts";

const SentList = lazy(async () => ({ default: (await import("./sent/sent-list.tsx")).SentList }));

const VIEWS = [
  { id: "causes", label: "By cause" },
  { id: "all", label: "All messages" },
] as const;
const WITH_SENT = [...VIEWS, { id: "sent", label: "Sent copies" }] as const;

export function FailedScreen(): ReactElement {
  const params = { workspace: useWorkspace().name };
  const [{ view, queue }, setSearch] = useSearchParams("failed");
  const [limit, setLimit] = useState(FIRST_CAUSES);
  const causes = useLiveQuery({
    ...causesQuery(params.workspace, limit, queue),
    placeholderData: keepPreviousData,
  });
  const sent = useLiveQuery(sentQuery(params.workspace, { limit: 1 }));
  const jobs = useRecentJobs();
  // Whichever cause is selected.
  useAnnounceJobs(jobs?.filter(({ causeId, type }) => causeId !== null || type.startsWith("search-")));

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
        selected={view ?? "causes"}
        onChange={(id) =>
          setSearch({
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
          <Suspense fallback={<LoadingState what="the sent copies" />}>
            <SentList key={queue} />
          </Suspense>
        ) : view === "all" ? (
          <MessageList key={queue} />
        ) : (
          <Loaded reading={causes} what="the causes">
            {(loaded) => (
              <ByCause page={loaded} isPrevious={causes.isPrevious} jobs={jobs ?? []} onShow={setLimit} />
            )}
          </Loaded>
        )}
      </Tabs>
      <ExportImportEntry />
    </>
  );
}
