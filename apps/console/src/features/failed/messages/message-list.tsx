import { allFailed, type Cause, causeSize, type FailureFilter, LIMITS } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import { Search } from "lucide-react";
import { lazy, type ReactElement, Suspense, useState } from "react";
import { type QueryResult, useLiveQuery } from "../../../api/query.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { boundIn } from "../../../shared/address-time.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { useReplayBan } from "../../../shared/selection/replay-choices.tsx";
import { SelectPage } from "../../../shared/selection/row-actions.tsx";
import styles from "../../../shared/selection/selection.module.css";
import { SelectionDialog } from "../../../shared/selection/selection-dialog.tsx";
import { SelectionTray } from "../../../shared/selection/selection-tray.tsx";
import { useSelection } from "../../../shared/selection/use-selection.ts";
import { TimeRange } from "../../../shared/time-range.tsx";
import { counted } from "../../../ui/figures.ts";
import { Notice } from "../../../ui/notice.tsx";
import { Pager } from "../../../ui/pager.tsx";
import { Panel } from "../../../ui/panel.tsx";
import { SharedReasons } from "../../../ui/reasons.tsx";
import { SearchField } from "../../../ui/search-field.tsx";
import { EmptyState, Loaded } from "../../../ui/states.tsx";
import { useAnnounceChange } from "../../../ui/use-announce-change.ts";
import { MessageSheet } from "../message/message-sheet.tsx";
import { NoFailures } from "../no-failures.tsx";
import { type FailurePage, failurePageQuery } from "../queries.ts";
import { MessageTable } from "./message-table.tsx";
import searchStyles from "./search.module.css";
import { type Search as RunningSearch, useSearch, useSearchJobs } from "./searches.ts";

/**
 * Grows when failures have left, by whoever's hand, so that a finished search counts again. One that is still
 * running is let finish first, or it never would while a replay goes on.
 */
function useDepartures(failures: number): { round: number; recount: (() => void) | null } {
  const [state, setState] = useState({ failures, round: 0, isDue: false });
  if (failures !== state.failures)
    setState({ ...state, failures, isDue: state.isDue || failures < state.failures });
  const recount = (): void => setState({ failures, round: state.round + 1, isDue: false });
  return { round: state.round, recount: state.isDue ? recount : null };
}

const SearchReport = lazy(async () => ({ default: (await import("./search-report.tsx")).SearchReport }));

function isSearch({ value, q, from, before }: FailureFilter): boolean {
  return value !== undefined || Boolean(q || from || before);
}

/** The first page of a search is what it has found so far. */
function firstPage({ filter, state, found, resume }: RunningSearch): QueryResult<FailurePage> {
  const page = {
    items: found?.items ?? [],
    nextCursor: found?.listCursor ?? null,
    filter: { ...filter, cursor: undefined },
  };
  return {
    data: found || state !== "running" ? page : undefined,
    error: null,
    isPrevious: false,
    retry: resume,
  };
}

function NoRows({
  page: { filter, nextCursor },
  isUnfinished,
}: {
  page: FailurePage;
  isUnfinished: boolean;
}): ReactElement {
  if (isUnfinished) return <EmptyState icon={Search} title="No match so far" />;
  if (isSearch(filter) && nextCursor !== null) {
    return (
      <EmptyState icon={Search} title="No match so far">
        There are more messages to search. The next page goes on from here.
      </EmptyState>
    );
  }
  if (filter.cursor !== undefined) return <EmptyState title="No message is left on this page" />;
  if (filter.from || filter.before)
    return <EmptyState icon={Search} title="No message matches in this time range" />;
  if (filter.q !== undefined) {
    return (
      <EmptyState icon={Search} title={`No message contains “${filter.q}”`}>
        The search looks in the payload, error, topic, headers and id.
      </EmptyState>
    );
  }
  if (filter.value !== undefined) return <EmptyState title="No message is left with this value" />;
  return filter.cause ? <p className={styles.none}>No message is left in this cause.</p> : <NoFailures />;
}

/** The messages of one cause, or else all of them. */
export function MessageList({ cause }: { cause?: Cause }): ReactElement {
  const [{ queue, value, q, from, before, cursor, message }, setSearch] = useSearchParams("failed");
  const range = { from: boundIn(from), before: boundIn(before) };
  const filter = {
    cause: cause?.id,
    queue: cause ? undefined : queue,
    value: cause && value,
    q,
    ...range,
    includeOverflow: true,
  };
  const selection = useSelection("failures");
  const jobs = useSearchJobs();
  const [edits, setEdits] = useState(0);
  // Whatever took messages away has made the count untrue.
  const { name: workspace, stats } = useWorkspace();
  const departures = useDepartures(cause ? causeSize(cause) : allFailed(stats));
  const round = [
    jobs.lastEnd,
    departures.round,
    edits,
    cause?.test?.startedAt,
    ...selection.dismissed,
  ].join();
  const search = useSearch(isSearch(filter) ? filter : null, round);
  if (!search || search.state === "finished") departures.recount?.();
  const isFirstOfSearch = search !== null && cursor === undefined;
  const listed = useLiveQuery({
    ...failurePageQuery(workspace, { ...filter, cursor }),
    enabled: !isFirstOfSearch,
  });
  const reading = isFirstOfSearch ? firstPage(search) : listed;
  const replayBan = useReplayBan("replayed");

  const rows = reading.data?.items ?? [];
  const shownFilter = JSON.stringify(reading.data?.filter);
  const isNarrowed = reading.data?.filter.cursor !== undefined;
  useAnnounceChange(shownFilter, isNarrowed ? `${counted(rows.length, "message")} on this page.` : null);

  const tools = (
    <>
      <SelectPage rows={rows} selection={selection} />
      <SearchField
        label="Search payload, topic or id"
        value={q ?? ""}
        maxLength={LIMITS.topicBytes}
        onSearch={(text) =>
          setSearch({ q: text || undefined, cursor: undefined }, { replace: q !== undefined })
        }
      />
    </>
  );
  return (
    <>
      {cause && value !== undefined && (
        <Notice>
          <p>
            Only the messages with <b>{value}</b> in their error are listed. The card’s buttons still act on
            the whole cause.{" "}
            <Link
              from="/w/$workspace/failed"
              search={(now) => ({ ...now, value: undefined, cursor: undefined })}
              resetScroll={false}
            >
              List them all
            </Link>
          </p>
        </Notice>
      )}
      <Panel title={cause ? "Messages, oldest first" : "Messages, newest first"} tools={tools} isFlush>
        <div className={searchStyles.search}>
          <TimeRange {...range} onChange={(times) => setSearch({ ...times, cursor: undefined })} />
          {(search || jobs.shown.length > 0) && (
            <Suspense>
              <SearchReport search={search} jobs={jobs.shown} />
            </Suspense>
          )}
        </div>
        <SharedReasons
          reasons={[rows.length > 0 ? replayBan : undefined]}
          at="start"
          className={styles.reasons}
        >
          <SelectionTray selection={selection} rows={rows} />
          <Loaded reading={reading} what="the messages">
            {(page) => (
              <>
                <MessageTable
                  key={shownFilter}
                  failures={page.items}
                  selection={selection}
                  showsWhy={!cause}
                  empty={<NoRows page={page} isUnfinished={isFirstOfSearch && search.state !== "finished"} />}
                />
                <Pager
                  cursor={cursor}
                  nextCursor={page.nextCursor}
                  onChange={(next) => setSearch({ cursor: next })}
                />
              </>
            )}
          </Loaded>
        </SharedReasons>
      </Panel>
      {message && (
        <MessageSheet
          key={message}
          id={message}
          onOrder={selection.propose}
          onEdited={() => setEdits(edits + 1)}
        />
      )}
      {selection.question && <SelectionDialog order={selection.question} onAnswer={selection.answer} />}
    </>
  );
}
