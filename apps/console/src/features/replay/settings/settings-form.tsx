import type { ReplayLog, ReplayLogSettings } from "@respool/contracts";
import { type ReactElement, useState } from "react";
import { request } from "../../../api/request.ts";
import { useSeenFields } from "../../../api/seen.ts";
import { useAction } from "../../../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { SIZE, toAmount } from "../../../ui/amount.ts";
import { announce } from "../../../ui/announce.ts";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { serverFaults } from "../../../ui/faults.ts";
import { FormCard } from "../../../ui/form-card.tsx";
import { SharedReasons } from "../../../ui/reasons.tsx";
import { Switch } from "../../../ui/toggles.tsx";
import { useSubmission } from "../../../ui/use-submission.ts";
import { SizeField } from "../size-field.tsx";
import { Consequences } from "./consequences.tsx";
import { changesOf, type SettingsDraft } from "./settings-draft.ts";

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

interface Props {
  log: ReplayLog;
  /** Null until Edit is pressed. */
  draftState: readonly [SettingsDraft | null, (draft: SettingsDraft | null) => void];
}

export function SettingsForm({ log, draftState: [draft, setDraft] }: Props): ReactElement {
  const params = { workspace: useWorkspace().name };
  const unavailable = useMissingGrant("config:write");
  const submission = useSubmission();
  const [outcome, setOutcome] = useState("");
  const { patch, faults } = changesOf(draft ?? {});
  const locked = unavailable ?? (draft ? undefined : "Press Edit to change these.");
  const [seen, guard] = useSeenFields(patch, log, () =>
    request("GET /workspaces/{workspace}/replay-log", { params }),
  );

  const finish = (text: string): void => {
    setDraft(null);
    submission.check({});
    setOutcome(text);
    announce(text);
  };
  const apply = useAction(
    (body: Partial<ReplayLogSettings>) =>
      guard(request("PATCH /workspaces/{workspace}/replay-log", { params, body, seen })),
    {
      onDone: () => finish("Applied."),
      onError: (error) =>
        submission.check(
          serverFaults(error, (...fault) => fault),
          error,
        ),
    },
  );
  const submit = (): void => {
    if (!draft) {
      setDraft({});
      submission.ref.current?.querySelector("input")?.focus();
    } else if (submission.check(faults)) {
      if (Object.keys(patch).length === 0) finish("Nothing has changed.");
      else apply.run(patch);
    }
  };
  const toggle = (key: keyof typeof SWITCHES): ReactElement => (
    <Switch
      label={SWITCHES[key][0]}
      description={SWITCHES[key][1]}
      unavailable={locked}
      isSelected={draft?.[key] ?? log[key]}
      onChange={(isOn) => setDraft({ ...draft, [key]: isOn })}
    />
  );

  return (
    <FormCard
      title="Settings"
      {...{ submission, unavailable }}
      onSubmit={submit}
      footer={
        <ButtonRow>
          <Button type="submit" variant="primary" unavailable={unavailable} isBusy={apply.isBusy}>
            {draft ? "Apply" : "Edit"}
          </Button>
          {draft && <Button onPress={() => finish("Nothing has changed.")}>Cancel</Button>}
          <p className="muted" data-result tabIndex={-1}>
            {draft ? "Nothing changes until you apply." : outcome}
          </p>
        </ButtonRow>
      }
    >
      <SharedReasons reasons={[locked]}>
        {toggle("incoming")}
        {toggle("outgoing")}
        <SizeField
          note="Lowering it trims at once."
          value={draft?.size ?? toAmount(log.maxSpoolMb, SIZE)}
          isReadOnly={locked !== undefined}
          error={submission.faults.maxSpoolMb}
          onChange={(size) => {
            setDraft({ ...draft, size });
            submission.mend("maxSpoolMb");
          }}
        />
        {toggle("topicFilterEnabled")}
      </SharedReasons>
      {draft && <Consequences log={log} patch={patch} />}
    </FormCard>
  );
}
