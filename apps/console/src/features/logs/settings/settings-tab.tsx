import {
  LOG_LEVELS,
  LOG_TARGETS,
  type LogLevel,
  type LogStatus,
  type Logs,
  type LogTarget,
  MB,
} from "@respool/contracts";
import type { ReactElement } from "react";
import { z } from "zod";
import { useMissingServerAdmin } from "../../../api/caller.ts";
import { useLiveQuery } from "../../../api/query.ts";
import { request } from "../../../api/request.ts";
import { logSettingsQuery } from "../../../shared/queries.ts";
import { counted, formatBytes } from "../../../ui/figures.ts";
import { Notice } from "../../../ui/notice.tsx";
import { PageHeader } from "../../../ui/page-header.tsx";
import { Facts, Panel, Stack } from "../../../ui/panel.tsx";
import { RadioField } from "../../../ui/radio-field.tsx";
import { SettingsForm, useSettingsForm } from "../../../ui/settings-form.tsx";
import { Loaded } from "../../../ui/states.tsx";
import { Switch } from "../../../ui/toggles.tsx";
import { OfChosenNode } from "../nodes/of-chosen-node.tsx";
import { useChosenNode } from "../nodes/use-chosen-node.ts";
import { ProcessLine } from "../process-line.tsx";
import { nodeLogsQuery } from "../queries.ts";

function wordsOf({ problem, lostLines }: LogStatus): string {
  const loss = lostLines > 0 ? `${counted(lostLines, "line was", "lines were")} lost.` : "No line was lost.";
  return `${problem ?? "No fault."} ${loss}`;
}

/** Nodes share the settings, but each writes its own logs. */
function NodeLogs(): ReactElement {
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

const LEVELS: Record<LogLevel, string> = {
  debug: "Debug",
  info: "Info",
  warn: "Warn",
  error: "Error",
  silent: "Silent",
};
const LEVEL_HELP: Record<LogLevel, string> = {
  debug: "Everything, down to each message trimmed from the replay log.",
  info: "Each message’s whole life: publishes, deliveries and replays, and the warnings.",
  warn: "Only what went wrong, such as failed attempts, expiry and messages with no subscriber.",
  error: "Only faults of the server itself, and nothing about messages.",
  silent: "Nothing is written.",
};
const TARGETS: Record<LogTarget, string> = {
  file: "A file",
  stdout: "Standard output",
  both: "Both",
  off: "Nowhere",
};
const PLACES = { file: "a file", stdout: "standard output", both: "a file and standard output" };

const schema = z.object({
  level: z.enum(LOG_LEVELS),
  generalLog: z.enum(LOG_TARGETS),
  messageAudit: z.enum(LOG_TARGETS),
  messageAuditBodies: z.boolean(),
  eventLog: z.boolean(),
});

export function SettingsHeader(): ReactElement {
  const logs = useLiveQuery(logSettingsQuery()).data;
  if (!logs) return <PageHeader title="Logs" sentence="What the logs take" />;
  const { level, generalLog, messageAudit, messageAuditBodies } = logs;
  return (
    <PageHeader
      title="Logs"
      sentence={
        generalLog === "off" || level === "silent"
          ? "The general log is off."
          : `The general log goes to ${PLACES[generalLog]}, at ${level}.`
      }
      aside={`Message audit is ${messageAudit === "off" ? "off" : `on, ${messageAuditBodies ? "with" : "without"} bodies`}.`}
    />
  );
}

function fileText({ file, maxMb }: LogStatus): string {
  return `The file is ${file} in the data folder. It is rotated, and takes at most ${formatBytes(maxMb * MB)}.`;
}

function LogSettingsForm({ logs }: { logs: Logs }): ReactElement {
  const form = useSettingsForm(schema, logs, { unavailable: useMissingServerAdmin() });
  const shown = form.after;
  return (
    <SettingsForm
      title="Log settings"
      subtitle="They hold for every workspace, and take effect without a restart."
      form={form}
      saved={logs}
      read={() => request("GET /log-settings", {})}
      save={(body, seen) => request("PATCH /log-settings", { body, seen })}
    >
      <RadioField
        label="Level of the general log"
        description={LEVEL_HELP[shown.level]}
        options={LEVELS}
        {...form.field("level")}
      />
      <RadioField
        label="The general log goes to"
        description={fileText(logs.status.generalLog)}
        options={TARGETS}
        {...form.field("generalLog")}
      />
      <RadioField
        label="The message audit log goes to"
        description={fileText(logs.status.messageAudit)}
        options={TARGETS}
        {...form.field("messageAudit")}
      />
      {shown.messageAudit !== "off" && (
        <Switch
          label="Add bodies and header values to it"
          description="Without them it has each message’s topic, size and digest, and cannot be imported."
          {...form.toggle("messageAuditBodies")}
        />
      )}
      {shown.messageAudit !== "off" && shown.messageAuditBodies && (
        <Notice tone="warning">
          <p>
            <b>The message audit log keeps each body, also after a discard.</b> Whoever can read it can read
            every message that was published.
          </p>
        </Notice>
      )}
      <Switch
        label="Keep the event log"
        description="The latest events of each workspace, in memory, whatever the level."
        {...form.toggle("eventLog")}
      />
    </SettingsForm>
  );
}

export function SettingsTab(): ReactElement {
  const { nodes, absence } = useChosenNode();
  return (
    <Stack>
      <Loaded reading={useLiveQuery(logSettingsQuery())} what="the log settings">
        {(logs) => <LogSettingsForm logs={logs} />}
      </Loaded>
      {(nodes.length > 1 || absence) && (
        <OfChosenNode>
          <NodeLogs />
        </OfChosenNode>
      )}
    </Stack>
  );
}
