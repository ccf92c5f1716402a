import type { LogStatus } from "@respool/contracts";
import type { ReactElement } from "react";
import { useLiveQuery } from "../../../api/query.ts";
import { counted } from "../../../ui/figures.ts";
import { Facts, Panel } from "../../../ui/panel.tsx";
import { Loaded } from "../../../ui/states.tsx";
import { useChosenNode } from "../nodes/use-chosen-node.ts";
import { ProcessLine } from "../process-line.tsx";
import { nodeLogsQuery } from "../queries.ts";

function wordsOf({ problem, lostLines }: LogStatus): string {
  const loss = lostLines > 0 ? `${counted(lostLines, "line was", "lines were")} lost.` : "No line was lost.";
  return `${problem ?? "No fault."} ${loss}`;
}

/** Nodes share the settings, but each writes its own logs. */
export function NodeLogs(): ReactElement {
  const reading = useLiveQuery(nodeLogsQuery(useChosenNode()));
  return (
    <Panel title="This node’s logs" subtitle={<ProcessLine process={reading.data?.process} />}>
      <Loaded reading={reading} what="the state of the logs">
        {({ status }) => (
          <Facts
            facts={[
              ["General log", wordsOf(status.generalLog)],
              ["Message audit log", wordsOf(status.messageAudit)],
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}
