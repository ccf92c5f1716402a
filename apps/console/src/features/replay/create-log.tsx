import { replayLogSettings } from "@respool/contracts";
import type { ReactElement } from "react";
import { request } from "../../api/request.ts";
import { useAction } from "../../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../../api/workspace.ts";
import { announce } from "../../ui/announce.ts";
import { Button, ButtonRow } from "../../ui/button.tsx";
import { FormCard } from "../../ui/form.tsx";
import { useSettingsForm } from "../../ui/settings-form.tsx";
import { logSettingsSchema, SizeField } from "./log-settings.tsx";
import styles from "./replay.module.css";

const schema = logSettingsSchema.pick({ maxSpoolMb: true });

const STEPS = {
  "It records": "Every persistent message from now on, or only the topics that you choose.",
  "You replay into a queue": "From the beginning, from a date, or after a message, with a preview first.",
  "It trims itself": "At its size limit the oldest messages go. Queues keep their own copies.",
};

export function CreateLog(): ReactElement {
  const params = { workspace: useWorkspace().name };
  const unavailable = useMissingGrant("config:write");
  const form = useSettingsForm(schema, replayLogSettings.parse({}), { unavailable });
  const create = useAction(
    (body: { maxSpoolMb: number }) =>
      request(
        "PUT /workspaces/{workspace}/replay-log",
        { params, body },
        // A colleague may have created and set it up a moment ago.
        { headers: { "If-None-Match": "*" } },
      ),
    {
      onDone: () => announce("Created the replay log."),
      onError: form.showRefusal,
    },
  );

  return (
    <FormCard
      title="Keep messages after delivery"
      subtitle="With a replay log, a queue can be sent hours or days of messages again."
      form={form}
      onSubmit={create.run}
      footer={
        <ButtonRow>
          <Button type="submit" variant="primary" unavailable={unavailable} isBusy={create.isBusy}>
            Create Replay Log
          </Button>
        </ButtonRow>
      }
    >
      <dl className={styles.steps}>
        {Object.entries(STEPS).map(([title, text]) => (
          <div key={title}>
            <dt>{title}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
      <SizeField {...form.field("maxSpoolMb")} />
    </FormCard>
  );
}
