import { type Job, MB, overflowUsedBytes } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { useLiveQuery } from "../../../api/query.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { EndedJob, RunningJob } from "../../../shared/job-report.tsx";
import { useSearchParams } from "../../../shared/route.ts";
import { SelectionDialog } from "../../../shared/selection/selection-dialog.tsx";
import { useSelection } from "../../../shared/selection/use-selection.ts";
import { NEARLY_FULL, quotaText } from "../../../shared/stats/spool.ts";
import { useAnnounceJobs } from "../../../shared/use-announce-jobs.ts";
import { counted, formatBytes } from "../../../ui/figures.ts";
import { Notice, type Tone } from "../../../ui/notice.tsx";
import { PageHeader } from "../../../ui/page-header.tsx";
import { Panel, Stack } from "../../../ui/panel.tsx";
import { Loaded } from "../../../ui/states.tsx";
import { overflowSummaryQuery } from "../queries.ts";
import { BulkActions } from "./bulk-actions.tsx";
import { Filters } from "./filters.tsx";
import { OverflowList } from "./overflow-list.tsx";
import { OverflowSheet } from "./overflow-sheet.tsx";
import { obstacleOf, sentenceOf } from "./overflow-words.ts";

/** Warns when Overflow cannot take what comes next. */
function OverflowState(): ReactElement | null {
  const { name: workspace, stats, overflow } = useWorkspace();
  const share = overflowUsedBytes(stats) / (overflow.maxSpoolMb * MB);
  if (overflow.enabled && share < NEARLY_FULL) return null;
  return (
    <Notice tone="warning">
      <p>
        {overflow.enabled ? (
          <>
            <b>Overflow is {share < 1 && "nearly "}full</b>:{" "}
            {quotaText(overflowUsedBytes(stats), overflow.maxSpoolMb)}. A publish that needs it and does not
            fit is refused, or dropped if it is direct. From 90%, what absent subscribers have no room for is
            dropped.
          </>
        ) : (
          <>
            <b>Overflow is switched off.</b> Messages that would come here are dropped for good, and only
            counted. Failures stay with their queue.
          </>
        )}{" "}
        <Link to="/w/$workspace/settings" params={{ workspace }} search={{ tab: "overflow" }}>
          Open its settings
        </Link>
      </p>
    </Notice>
  );
}

export function OverflowHeader(): ReactElement {
  const { data, error } = useLiveQuery(overflowSummaryQuery(useWorkspace().name, {}));
  const waiting = { sentence: error ? "Overflow could not be read." : "Looking into Overflow…" };
  return <PageHeader title="Logs" {...(data ? sentenceOf(data) : waiting)} />;
}

function toneOf({ state, skipped }: Job): Tone {
  if (state === "running") return "waiting";
  if (state === "stopped" || skipped > 0) return "warning";
  return state === "done" ? "good" : "neutral";
}

export function OverflowTab(): ReactElement {
  const [{ queue, why, message }] = useSearchParams("logs");
  const filter = { queue, why };
  const { name: workspace, overflow } = useWorkspace();
  const reading = useLiveQuery(overflowSummaryQuery(workspace, filter));
  const selection = useSelection("overflow");
  useAnnounceJobs(reading.data?.jobs);

  return (
    <Stack>
      <OverflowState />
      <Loaded reading={reading} what="Overflow">
        {(summary) => (
          <>
            {summary.jobs.map((job) => (
              <Notice key={job.id} tone={toneOf(job)} isResult>
                {job.state === "running" ? (
                  <RunningJob job={job} obstacle={obstacleOf(job)} />
                ) : (
                  <EndedJob job={job} />
                )}
              </Notice>
            ))}
            {summary.queues.length + summary.whys.length > 0 && (
              <Panel
                title={`${counted(summary.count, "message")}, ${formatBytes(summary.bytes)}`}
                subtitle={`Each is deleted ${counted(overflow.days, "day")} after it was set aside. A failure is kept for its queue’s days.`}
              >
                <Filters filter={filter} summary={summary} />
                <BulkActions summary={summary} />
              </Panel>
            )}
            <OverflowList filter={filter} selection={selection} />
          </>
        )}
      </Loaded>
      {message && <OverflowSheet key={message} id={message} onOrder={selection.propose} />}
      {selection.question && <SelectionDialog order={selection.question} onAnswer={selection.answer} />}
    </Stack>
  );
}
