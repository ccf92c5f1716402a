import { EVENTS_KEPT } from "@respool/contracts";
import { PowerOff, SearchX } from "lucide-react";
import type { ReactElement } from "react";
import { useLiveQuery } from "../../../api/query.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { FirstMessage } from "../../../shared/first-message.tsx";
import { logSettingsQuery } from "../../../shared/queries.ts";
import { formatCount } from "../../../ui/figures.ts";
import { EmptyState } from "../../../ui/states.tsx";
import type { Events } from "../queries.ts";
import { grepFor } from "./event-words.ts";

export const EXTENT = `The event log holds only the last ${formatCount(EVENTS_KEPT)} events, and none from before the process started.`;

const WHERE_ELSE = {
  file: "The general log goes further back. In the data folder, run:",
  stdout: "The general log goes to standard output: search for the id where that is collected.",
  off: "The general log is switched off too.",
};

/** Where to look for the steps of a message that the event log does not have. */
export function LookElsewhere({ title, messageId }: { title: string; messageId: string }): ReactElement {
  const logs = useLiveQuery(logSettingsQuery()).data;
  const target = logs?.generalLog === "both" ? "file" : logs?.generalLog;
  return (
    <EmptyState
      icon={SearchX}
      title={title}
      command={logs && target === "file" ? grepFor(messageId, logs.status.generalLog.file) : undefined}
    >
      {EXTENT} {target && WHERE_ELSE[target]}
    </EmptyState>
  );
}

export function NoEvents({ events: { filter, enabled } }: { events: Events }): ReactElement {
  const { messageId, queue, level, cursor } = filter;
  const { stats } = useWorkspace();
  if (messageId !== undefined)
    return <LookElsewhere title="No step of this message is here" messageId={messageId} />;
  if (!enabled) return <EmptyState icon={PowerOff} title="No events are kept" />;
  if ((queue ?? level ?? cursor) !== undefined) {
    return (
      <EmptyState icon={SearchX} title="No such event">
        {queue !== undefined && "A queue is found by its whole name. "}
        {EXTENT}
      </EmptyState>
    );
  }
  if (stats.published === 0) return <FirstMessage />;
  return (
    <EmptyState title="Nothing has happened since the process started">
      Each publish and delivery will show here.
    </EmptyState>
  );
}
