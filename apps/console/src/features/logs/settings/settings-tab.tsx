import {
  type LogLevel,
  type LogSettings,
  type LogStatus,
  type Logs,
  type LogTarget,
  MB,
} from "@respool/contracts";
import { type ReactElement, useState } from "react";
import { useLiveQuery } from "../../../api/query.ts";
import { request } from "../../../api/request.ts";
import { useSeenFields } from "../../../api/seen.ts";
import { useMissingServerAdmin } from "../../../api/session.ts";
import { useAction } from "../../../api/use-action.ts";
import { logSettingsQuery } from "../../../shared/queries.ts";
import { announce } from "../../../ui/announce.ts";
import { formatBytes } from "../../../ui/figures.ts";
import { FormCard } from "../../../ui/form-card.tsx";
import { Notice } from "../../../ui/notice.tsx";
import { PageHeader } from "../../../ui/page-header.tsx";
import { Stack } from "../../../ui/panel.tsx";
import { RadioField } from "../../../ui/radio-field.tsx";
import { SaveRow } from "../../../ui/save-row.tsx";
import { Loaded } from "../../../ui/states.tsx";
import { Switch } from "../../../ui/toggles.tsx";
import { useSubmission } from "../../../ui/use-submission.ts";
import { OfChosenNode } from "../nodes/of-chosen-node.tsx";
import { useChosenNode } from "../nodes/use-chosen-node.ts";
import { NodeLogs } from "./node-logs.tsx";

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

function SettingsForm({ logs }: { logs: Logs }): ReactElement {
  const unavailable = useMissingServerAdmin();
  const submission = useSubmission();
  const [draft, setDraft] = useState<Partial<LogSettings>>({});
  const [outcome, setOutcome] = useState("");
  const shown = { ...logs, ...draft };
  const changes = Object.entries(draft).filter(([name, value]) => logs[name as keyof LogSettings] !== value);
  const isChanged = changes.length > 0;

  const end = (text: string, ended = draft): void => {
    // A choice made after Save was pressed has not been sent.
    setDraft((now) => (now === ended ? {} : now));
    setOutcome(text);
    announce(text);
    submission.check({});
  };
  const body = Object.fromEntries(changes);
  const [seen, guard] = useSeenFields(body, logs, () => request("GET /log-settings", {}));
  const saving = useAction((_: typeof draft) => guard(request("PATCH /log-settings", { body, seen })), {
    onDone: (_, sent) => end("Saved.", sent),
    onError: (error) => submission.check({}, error),
  });
  const choice = (name: "level" | "generalLog" | "messageAudit") => ({
    value: shown[name],
    onChange: (value: string) => setDraft((now) => ({ ...now, [name]: value })),
    isReadOnly: unavailable !== undefined,
  });

  return (
    <FormCard
      title="Log settings"
      subtitle="They hold for every workspace, and take effect without a restart."
      {...{ submission, unavailable }}
      onSubmit={() => (isChanged ? saving.run(draft) : end("Nothing has changed."))}
      footer={
        <SaveRow
          {...{ isChanged, unavailable, outcome }}
          isBusy={saving.isBusy}
          onUndo={() => end("Changes undone.")}
        />
      }
    >
      <RadioField
        label="Level of the general log"
        description={LEVEL_HELP[shown.level]}
        options={LEVELS}
        {...choice("level")}
      />
      <RadioField
        label="The general log goes to"
        description={fileText(logs.status.generalLog)}
        options={TARGETS}
        {...choice("generalLog")}
      />
      <RadioField
        label="The message audit log goes to"
        description={fileText(logs.status.messageAudit)}
        options={TARGETS}
        {...choice("messageAudit")}
      />
      {shown.messageAudit !== "off" && (
        <Switch
          label="Add bodies and header values to it"
          description="Without them it has each message’s topic, size and digest, and cannot be imported."
          isSelected={shown.messageAuditBodies}
          onChange={(messageAuditBodies) => setDraft((now) => ({ ...now, messageAuditBodies }))}
          unavailable={unavailable}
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
        isSelected={shown.eventLog}
        onChange={(eventLog) => setDraft((now) => ({ ...now, eventLog }))}
        unavailable={unavailable}
      />
    </FormCard>
  );
}

export function SettingsTab(): ReactElement {
  const { nodes, absence } = useChosenNode();
  return (
    <Stack>
      <Loaded reading={useLiveQuery(logSettingsQuery())} what="the log settings">
        {(logs) => <SettingsForm logs={logs} />}
      </Loaded>
      {(nodes.length > 1 || absence) && (
        <OfChosenNode>
          <NodeLogs />
        </OfChosenNode>
      )}
    </Stack>
  );
}
