import type { ReactElement } from "react";
import { PageHeader } from "../../ui/page-header.tsx";
import { Loaded } from "../../ui/states.tsx";
import { useTimeText } from "../../ui/time.tsx";
import { CreateLog } from "./create-log.tsx";
import { holdingOf, troubleOf } from "./log-sentence.ts";
import { LogTabs } from "./log-tabs.tsx";
import { useReplayLog } from "./queries.ts";

export function ReplayScreen(): ReactElement {
  const reading = useReplayLog();
  const textOf = useTimeText();
  const log = reading?.data;
  const reach = log?.stats.oldestAt && `It reaches back to ${textOf(log.stats.oldestAt, "minute")}.`;
  const withoutLog = reading ? "The replay log" : "There is no replay log.";
  return (
    <>
      <PageHeader
        title="Replay"
        sentence={log ? holdingOf(log) : withoutLog}
        aside={reading ? log && (troubleOf(log) ?? reach) : "Create one to replay delivered messages."}
      />
      {reading ? (
        <Loaded reading={reading} what="the replay log">
          {(last) => <LogTabs log={last} />}
        </Loaded>
      ) : (
        <CreateLog />
      )}
    </>
  );
}
