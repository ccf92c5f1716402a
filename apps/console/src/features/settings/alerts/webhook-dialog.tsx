import type { Webhook } from "@respool/contracts";
import { type ReactElement, useState } from "react";
import { hasCode } from "../../../api/api-error.ts";
import { request } from "../../../api/request.ts";
import { rebased, useSeen } from "../../../api/seen.ts";
import { useAction } from "../../../api/use-action.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { type Faults, serverFaults } from "../../../ui/faults.ts";
import { type DialogEnds, FormDialog } from "../../../ui/form-dialog.tsx";
import { Part } from "../../../ui/panel.tsx";
import { RadioField } from "../../../ui/radio-field.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { Checkbox } from "../../../ui/toggles.tsx";
import { useSubmission } from "../../../ui/use-submission.ts";
import { FORMATS, KINDS } from "./alert-words.ts";

function faultsIn(error: Error): Faults {
  if (hasCode(error, "already-exists")) return { name: "There is a webhook of this name already." };
  return serverFaults(error, (path, detail) => [path, detail]);
}

type Choices = Pick<Webhook, "format" | "kinds" | "wording">;

function choicesOf(webhook: Webhook | null): Choices {
  const { format = "slack", kinds = KINDS.map(({ kind }) => kind), wording = false } = webhook ?? {};
  return { format, kinds, wording };
}

/** Without a webhook, it makes one. */
export function WebhookDialog({
  webhook: opened,
  onDone,
  onClose,
}: DialogEnds & { webhook: Webhook | null }): ReactElement {
  const workspace = useWorkspace().name;
  const submission = useSubmission();
  const [name, setName] = useState(opened?.name ?? "");
  const [url, setUrl] = useState("");
  const [chosen, setChosen] = useState(choicesOf(opened));
  const [webhook, guard] = useSeen(
    opened,
    async (before) => {
      const { webhooks } = await request("GET /workspaces/{workspace}/alerts", { params: { workspace } });
      return webhooks.find((one) => one.name === before?.name) ?? before;
    },
    (now, before) => setChosen((own) => rebased(own, choicesOf(before), choicesOf(now))),
  );
  const { format, kinds, wording } = chosen;
  const choose = (change: Partial<Choices>): void => setChosen({ ...chosen, ...change });
  const save = useAction(
    () =>
      guard(
        request(
          "PUT /workspaces/{workspace}/alerts/webhooks/{name}",
          {
            params: { workspace, name: webhook?.name ?? name.trim() },
            body: { url: url.trim() || undefined, format, kinds, wording },
            seen: webhook ? { ...choicesOf(webhook), host: webhook.host } : undefined,
          },
          { headers: webhook ? {} : { "If-None-Match": "*" } },
        ),
      ),
    {
      onDone: (saved) => onDone(`The webhook ${saved.name} was saved. Send a test to see that it works.`),
      onError: (error) => submission.check(faultsIn(error), error),
    },
  );
  const submit = (): void => {
    const faults: Record<string, string> = {};
    // These would change the address of the request, so the server could not object to them.
    if (/^\.{0,2}$/.test(name.trim())) faults.name = "Enter a name.";
    if (!webhook && url.trim() === "") faults.url = "Enter the URL.";
    const noKind = kinds.length === 0 ? new Error("Choose at least one thing to alert on.") : undefined;
    if (submission.check(faults, noKind)) save.run();
  };
  return (
    <FormDialog
      title={webhook ? `Edit ${webhook.name}` : "New webhook"}
      confirm={webhook ? "Save changes" : "Create webhook"}
      isBusy={save.isBusy}
      onSubmit={submit}
      {...{ submission, onClose }}
    >
      {!webhook && (
        <TextField
          label="Name"
          autoComplete="off"
          autoFocus
          value={name}
          onChange={(typed) => {
            setName(typed);
            submission.mend("name");
          }}
          error={submission.faults.name}
        />
      )}
      <TextField
        label="URL"
        description={
          webhook
            ? `Leave it empty to keep the one at ${webhook.host}.`
            : "It is kept as a secret: only its host is shown again."
        }
        autoComplete="off"
        inputMode="url"
        isCode
        value={url}
        onChange={(typed) => {
          setUrl(typed);
          submission.mend("url");
        }}
        error={submission.faults.url}
      />
      <RadioField
        label="Format"
        options={FORMATS}
        value={format}
        onChange={(value) => choose({ format: value === "slack" ? value : "json" })}
      />
      <Part title="Alert on">
        {KINDS.map(({ kind, ...words }) => (
          <Checkbox
            key={kind}
            {...words}
            isSelected={kinds.includes(kind)}
            onChange={(isOn) =>
              choose({ kinds: isOn ? [...kinds, kind] : kinds.filter((one) => one !== kind) })
            }
          />
        ))}
      </Part>
      <Part title="Errors">
        <Checkbox
          label="Include the error’s wording"
          description="It can hold names and other personal data. Without it, an alert gives the error’s code or exception type."
          isSelected={wording}
          onChange={(isOn) => choose({ wording: isOn })}
        />
      </Part>
    </FormDialog>
  );
}
