import { type Cause, type CauseTest, causeSize, type Job, type Queue } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { useWorkspace } from "../../../api/workspace.ts";
import { EndedJob, RunningJob } from "../../../shared/job-report.tsx";
import { CodeBlock } from "../../../ui/code-block.tsx";
import { Notice, type Tone } from "../../../ui/notice.tsx";
import { Time } from "../../../ui/time.tsx";
import { useAnnounceChange } from "../../../ui/use-announce-change.ts";
import { type Act, latestAct } from "./latest-act.ts";
import { growthOf, headlineOf, spokenTest, WAITING_FOR } from "./test-words.ts";

function SentNote({ cause, act }: { cause: Cause; act: Act }): ReactElement | null {
  const workspace = useWorkspace().name;
  if (act.type !== "job" || act.job.state === "running" || !act.job.toSource || act.job.delivered === 0)
    return null;
  return (
    <p>
      Respool cannot see what the other broker’s consumers did.{" "}
      <Link to="/w/$workspace/failed" params={{ workspace }} search={{ view: "sent", cause: cause.id }}>
        See the sent copies
      </Link>
    </p>
  );
}

function obstacleOf(isPaused: boolean, queue: Queue | undefined): string | undefined {
  if (isPaused) return WAITING_FOR.pause;
  if (!queue) return undefined;
  if (!queue.outgoing) return WAITING_FOR.hold;
  if (queue.output?.down) return WAITING_FOR["output-down"];
  return !queue.output && queue.stats.consumers + queue.stats.inFlight === 0 ? "for a consumer" : undefined;
}

interface Props {
  job: Job;
  cause: Cause;
  queue: Queue | undefined;
}

function JobReport({ job, cause, queue }: Props): ReactElement {
  const { paused } = useWorkspace();
  if (job.state === "running")
    return (
      <RunningJob job={job} obstacle={job.type === "cause-replay" ? obstacleOf(paused, queue) : undefined} />
    );
  const tookAll =
    job.type !== "bring-back" &&
    job.state === "done" &&
    job.failedAgain + job.skipped === 0 &&
    !job.toSource?.unsent;
  const newer = "The messages that are here now failed later, and were not touched.";
  return <EndedJob job={job} remark={tookAll && causeSize(cause) > 0 ? newer : undefined} />;
}

function TestReport({ test }: { test: CauseTest }): ReactElement {
  return (
    <>
      <p>
        <b>{headlineOf(test)}</b>
        {test.waitingFor && ` ${WAITING_FOR[test.waitingFor]}`}
        {test.endedAt && (
          <>
            {" "}
            {test.sentToSource && test.state === "delivered" ? "as of" : "at"} <Time at={test.endedAt} />
          </>
        )}
        . {growthOf(test)}
      </p>
      {test.state !== "delivered" && test.error && (
        <CodeBlock label="The test’s error">{test.error}</CodeBlock>
      )}
    </>
  );
}

const TEST_TONES: Record<CauseTest["state"], Tone> = {
  waiting: "waiting",
  delivered: "good",
  "failed-again": "danger",
};

function toneOf(act: Act, cause: Cause): Tone {
  if (act.type === "none") return "neutral";
  if (act.type === "test") return TEST_TONES[act.test.state];
  const { type, state, failedAgain, skipped } = act.job;
  if (state === "running") return "waiting";
  if (state === "stopped" || failedAgain + skipped > 0 || act.job.toSource?.unsent) return "warning";
  return state === "done" && (causeSize(cause) === 0 || type === "bring-back") ? "good" : "neutral";
}

/** One element through every state, so that the focus can rest on it from a job's start to its end. */
export function CauseOutcome({
  cause,
  queue,
}: {
  cause: Cause;
  queue: Queue | undefined;
}): ReactElement | null {
  const { test } = cause;
  useAnnounceChange(test && `${test.startedAt} ${test.state}`, test && spokenTest(test));

  const act = latestAct(cause);
  if (act.type === "none" && causeSize(cause) > 0) return null;
  return (
    <Notice tone={toneOf(act, cause)} isResult>
      {act.type === "test" && <TestReport test={act.test} />}
      {act.type === "job" && <JobReport job={act.job} cause={cause} queue={queue} />}
      {act.type === "job" && act.job.notSent && (
        <CodeBlock label="Why they could not be sent">{act.job.notSent}</CodeBlock>
      )}
      <SentNote cause={cause} act={act} />
      {act.type === "none" && (
        <p>Its messages were replayed or discarded by selection, or left by retention.</p>
      )}
    </Notice>
  );
}
