import type { Webhook } from "@respool/contracts";
import { type ReactElement, useState } from "react";
import { request } from "../../../api/request.ts";
import { useAction } from "../../../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { SnoozeMenu } from "../../../shared/snooze-menu.tsx";
import { announce } from "../../../ui/announce.ts";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { ConfirmDialog } from "../../../ui/confirm-dialog.tsx";
import { counted } from "../../../ui/figures.ts";
import { ErrorNotice, Notice } from "../../../ui/notice.tsx";
import { Panel } from "../../../ui/panel.tsx";
import { Time } from "../../../ui/time.tsx";
import { FORMATS, KINDS } from "./alert-words.ts";

function LastResult({ webhook: { last, waiting, givenUp } }: { webhook: Webhook }): ReactElement {
  return (
    <Notice tone={last ? (last.error === null ? "good" : "danger") : "neutral"}>
      {last ? (
        <p>
          <b>{last.error === null ? "Delivered" : "Not delivered"}</b> at <Time at={last.at} />: {last.title}
        </p>
      ) : (
        <p>Nothing has been sent to this URL yet.</p>
      )}
      {last?.error && <p>{last.error}</p>}
      {waiting > 0 && <p>{counted(waiting, "alert")} waiting to be sent.</p>}
      {givenUp > 0 && <p>{counted(givenUp, "alert")} given up so far.</p>}
    </Notice>
  );
}

interface Props {
  webhook: Webhook;
  onEdit: () => void;
  onDeleted: (outcome: string) => void;
}

export function WebhookCard({ webhook, onEdit, onDeleted }: Props): ReactElement {
  const { name, host, format, kinds, wording, snoozedUntil } = webhook;
  const params = { workspace: useWorkspace().name, name };
  const unavailable = useMissingGrant("config:write");
  const [isDeleting, setDeleting] = useState(false);
  const test = useAction(
    () => request("POST /workspaces/{workspace}/alerts/webhooks/{name}/test", { params }),
    {
      onDone: ({ error }) =>
        announce(error === null ? "The test alert was delivered." : `Not delivered. ${error}`),
    },
  );
  const snooze = useAction(
    (until: string | null) =>
      until === null
        ? request("DELETE /workspaces/{workspace}/alerts/webhooks/{name}/snooze", { params })
        : request("PUT /workspaces/{workspace}/alerts/webhooks/{name}/snooze", { params, body: { until } }),
    { onDone: (_, until) => announce(`${name} is ${until ? "snoozed" : "on again"}.`) },
  );
  const remove = useAction(
    () => request("DELETE /workspaces/{workspace}/alerts/webhooks/{name}", { params, seen: { host } }),
    {
      onDone: () => onDeleted(`The webhook ${name} was deleted.`),
    },
  );
  const toldOf = KINDS.filter(({ kind }) => kinds.includes(kind)).map(({ label }) => label.toLowerCase());
  const errors = wording ? "Errors are sent with their wording." : "Errors are sent as codes only.";
  return (
    <Panel title={name} subtitle={`${FORMATS[format]} to ${host}, for ${toldOf.join(", ")}. ${errors}`}>
      {snoozedUntil && (
        <Notice tone="waiting">
          <p>
            <b>Snoozed</b> until <Time at={snoozedUntil} precision="minute" />. What is still wrong then will
            be sent.
          </p>
        </Notice>
      )}
      <LastResult webhook={webhook} />
      <ErrorNotice error={test.error ?? snooze.error} />
      <ButtonRow reasons={[unavailable]}>
        <Button size="small" isBusy={test.isBusy} unavailable={unavailable} onPress={() => test.run()}>
          Send a test
        </Button>
        <SnoozeMenu label="Snooze" isSnoozed={snoozedUntil !== null} onChoose={snooze.run} />
        <Button size="small" unavailable={unavailable} onPress={onEdit}>
          Edit
        </Button>
        <Button size="small" variant="danger" unavailable={unavailable} onPress={() => setDeleting(true)}>
          Delete…
        </Button>
      </ButtonRow>
      {isDeleting && (
        <ConfirmDialog
          title={`Delete ${name}?`}
          keep="Keep it"
          confirm="Delete webhook"
          action={remove}
          onClose={() => setDeleting(false)}
        >
          <p>It gets no more alerts, and its URL is forgotten.</p>
        </ConfirmDialog>
      )}
    </Panel>
  );
}
