import type { ReplayLog, ReplayLogSettings } from "@respool/contracts";
import { MB, sizeMb } from "@respool/contracts";
import type { ReactElement } from "react";
import { useState } from "react";
import { z } from "zod";
import { request } from "../../api/request.ts";
import { useSeenFields } from "../../api/seen.ts";
import { useAction } from "../../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../../api/workspace.ts";
import type { Amount } from "../../ui/amount.ts";
import { SIZE } from "../../ui/amount.ts";
import { AmountField } from "../../ui/amount-field.tsx";
import { announce } from "../../ui/announce.ts";
import { Button, ButtonRow } from "../../ui/button.tsx";
import { amount } from "../../ui/field-schemas.ts";
import { counted, formatBytes } from "../../ui/figures.ts";
import { FieldPairs, FormCard } from "../../ui/form.tsx";
import { Notice } from "../../ui/notice.tsx";
import { SharedReasons } from "../../ui/reasons.tsx";
import type { SettingsFormApi } from "../../ui/settings-form.tsx";
import { useSettingsForm } from "../../ui/settings-form.tsx";
import { Switch } from "../../ui/toggles.tsx";
import { useAnnounceChange } from "../../ui/use-announce-change.ts";
import type { FieldBinding } from "../../ui/use-form.ts";
import { FailingReplays, useRunningReplays } from "./failing-replays.tsx";
import { logsNothing } from "./log-sentence.ts";

const SWITCHES = {
  incoming: [
    "Incoming",
    "Logs each persistent message. What is published while this is off can never be replayed.",
  ],
  outgoing: [
    "Outgoing",
    "Lets queues replay from the log. Turning it off fails the replays that are running.",
  ],
  topicFilterEnabled: ["Topic Filter Enabled", "Logs only what matches the log’s subscriptions."],
} as const;

export const logSettingsSchema = z.object({
  incoming: z.boolean(),
  outgoing: z.boolean(),
  topicFilterEnabled: z.boolean(),
  maxSpoolMb: amount(SIZE, sizeMb),
});

type LogSettingsForm = SettingsFormApi<typeof logSettingsSchema> & {
  /** False until Edit is pressed. */
  isEditing: boolean;
  setEditing: (isEditing: boolean) => void;
};

export function useLogSettingsForm(log: ReplayLog): LogSettingsForm {
  const [isEditing, setEditing] = useState(false);
  const unavailable = useMissingGrant("config:write");
  return { ...useSettingsForm(logSettingsSchema, log, { unavailable }), isEditing, setEditing };
}

/** `note` ends the description. */
export function SizeField({ note = "", ...field }: FieldBinding<Amount> & { note?: string }): ReactElement {
  return (
    <FieldPairs>
      <AmountField
        {...field}
        label="Maximum Spool Usage"
        scale={SIZE}
        description={`Past this size the oldest messages go. Allow a quarter more than what must be kept. ${note}`}
      />
    </FieldPairs>
  );
}

/** What Apply would do beyond changing the settings. */
function Consequences({ log, patch }: { log: ReplayLog; patch: Partial<ReplayLogSettings> }): ReactElement {
  const running = useRunningReplays();
  const { bytes, messages } = log.stats;
  const excess = patch.maxSpoolMb === undefined ? 0 : Math.ceil(bytes - patch.maxSpoolMb * MB);
  const silences = !logsNothing(log) && logsNothing({ ...log, ...patch });
  const breaks = patch.outgoing === false ? running : [];
  useAnnounceChange(excess > 0, excess > 0 ? "At this size, Apply trims the log at once." : null);
  useAnnounceChange(silences, silences ? "Nothing will be logged until you add a subscription." : null);
  useAnnounceChange(breaks.length > 0, breaks.length > 0 ? "Apply will fail running replays." : null);
  return (
    <>
      {excess > 0 && (
        <Notice tone="warning">
          <p>
            <b>Apply trims the log at once.</b> The oldest {formatBytes(excess)}, about{" "}
            {counted(Math.ceil((messages * excess) / bytes), "message")}, will be removed for good.
            {running.length > 0 && " A running replay fails if it has yet to read them."}
          </p>
        </Notice>
      )}
      <FailingReplays queues={breaks} />
      {silences && (
        <Notice tone="warning">
          <p>
            <b>Nothing will be logged</b> until you add a topic under Subscriptions.
          </p>
        </Notice>
      )}
    </>
  );
}

export function LogSettings({ log, form }: { log: ReplayLog; form: LogSettingsForm }): ReactElement {
  const params = { workspace: useWorkspace().name };
  const { isEditing, patch, unavailable } = form;
  const [outcome, setOutcome] = useState("");
  const locked = unavailable ?? (isEditing ? undefined : "Press Edit to change these.");
  const [seen, guard] = useSeenFields(patch, log, () =>
    request("GET /workspaces/{workspace}/replay-log", { params }),
  );

  const finish = (text: string): void => {
    form.setEditing(false);
    form.reset();
    setOutcome(text);
    announce(text);
  };
  const apply = useAction(
    () => guard(request("PATCH /workspaces/{workspace}/replay-log", { params, body: patch, seen })),
    { onDone: () => finish("Applied."), onError: form.showRefusal },
  );
  const submit = (): void => {
    if (!isEditing) {
      form.setEditing(true);
      form.ref.current?.querySelector("input")?.focus();
    } else if (form.isChanged) apply.run();
    else finish("Nothing has changed.");
  };
  const toggle = (key: keyof typeof SWITCHES): ReactElement => (
    <Switch
      label={SWITCHES[key][0]}
      description={SWITCHES[key][1]}
      {...form.toggle(key)}
      unavailable={locked}
    />
  );

  return (
    <FormCard
      title="Settings"
      form={form}
      onSubmit={submit}
      footer={
        <ButtonRow>
          <Button type="submit" variant="primary" unavailable={unavailable} isBusy={apply.isBusy}>
            {isEditing ? "Apply" : "Edit"}
          </Button>
          {isEditing && <Button onPress={() => finish("Nothing has changed.")}>Cancel</Button>}
          <p className="muted" data-result tabIndex={-1}>
            {isEditing ? "Nothing changes until you apply." : outcome}
          </p>
        </ButtonRow>
      }
    >
      <SharedReasons reasons={[locked]}>
        {toggle("incoming")}
        {toggle("outgoing")}
        <SizeField
          note="Lowering it trims at once."
          {...form.field("maxSpoolMb")}
          isReadOnly={locked !== undefined}
        />
        {toggle("topicFilterEnabled")}
      </SharedReasons>
      {isEditing && <Consequences log={log} patch={patch} />}
    </FormCard>
  );
}
