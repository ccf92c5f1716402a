import { Link } from "@tanstack/react-router";
import { History } from "lucide-react";
import type { ReactElement } from "react";
import { useWorkspace } from "../../api/workspace.ts";
import { PageHeader } from "../../ui/page-header.tsx";
import { EmptyState, Loaded } from "../../ui/states.tsx";
import { holdingOf } from "./log-sentence.ts";
import { useReplayLog } from "./queries.ts";
import { TrimPlanner } from "./trim/trim-planner.tsx";

export function TrimScreen(): ReactElement {
  const params = { workspace: useWorkspace().name };
  const reading = useReplayLog();
  const log = reading?.data;
  const withoutLog = reading ? "Trim the replay log" : "There is no replay log.";
  const toReplay = (text: string): ReactElement => (
    <Link to="/w/$workspace/replay" params={params} activeOptions={{ exact: true }}>
      {text}
    </Link>
  );
  return (
    <>
      <PageHeader
        parent={toReplay("Replay")}
        title="Trim"
        sentence={log ? holdingOf(log) : withoutLog}
        aside={log && log.stats.messages > 0 && "Choose what goes."}
      />
      {reading ? (
        <Loaded reading={reading} what="the replay log">
          {(last) => <TrimPlanner log={last} />}
        </Loaded>
      ) : (
        <EmptyState icon={History} title="Nothing to trim" action={toReplay("Create a replay log")} />
      )}
    </>
  );
}
