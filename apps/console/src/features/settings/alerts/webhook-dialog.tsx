import type { AlertKind, Webhook } from "@respool/contracts";
import { webhookInput } from "@respool/contracts";
import type { ReactElement } from "react";
import { z } from "zod";
import { request } from "../../../api/request.ts";
import { useSeen } from "../../../api/seen.ts";
import { useAction } from "../../../api/use-action.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { pathName, requiredText } from "../../../ui/field-schemas.ts";
import type { DialogEnds } from "../../../ui/form.tsx";
import { FormDialog } from "../../../ui/form.tsx";
import { Notice } from "../../../ui/notice.tsx";
import { Part } from "../../../ui/panel.tsx";
import { RadioField } from "../../../ui/radio-field.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { Checkbox } from "../../../ui/toggles.tsx";
import { useForm } from "../../../ui/use-form.ts";
import { FORMATS, KINDS } from "./alert-words.ts";

function schemaFor(isNew: boolean) {
  const { url, format, wording } = webhookInput.shape;
  const typedUrl = isNew ? requiredText("Enter the URL.") : z.string().trim();
  return z.object({
    name: isNew ? pathName("Enter a name.") : z.string(),
    url: typedUrl.transform((typed) => typed || undefined).pipe(url),
    format: format.unwrap(),
    kinds: z.array(z.custom<AlertKind>()).min(1, "Choose at least one thing to alert on."),
    wording: wording.unwrap(),
  });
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
  const [webhook, guard] = useSeen(opened, async (before) => {
    const { webhooks } = await request("GET /workspaces/{workspace}/alerts", { params: { workspace } });
    return webhooks.find((one) => one.name === before?.name) ?? before;
  });
  const schema = schemaFor(!webhook);
  const form = useForm(
    schema,
    { name: webhook?.name ?? "", url: "", ...choicesOf(webhook) },
    { nameTaken: "There is a webhook of this name already." },
  );
  const save = useAction(
    ({ name, ...body }: z.output<typeof schema>) =>
      guard(
        request(
          "PUT /workspaces/{workspace}/alerts/webhooks/{name}",
          {
            params: { workspace, name },
            body,
            seen: webhook ? { ...choicesOf(webhook), host: webhook.host } : undefined,
          },
          { headers: webhook ? {} : { "If-None-Match": "*" } },
        ),
      ),
    {
      onDone: (saved) => onDone(`The webhook ${saved.name} was saved. Send a test to see that it works.`),
      onError: form.showRefusal,
    },
  );
  const { value: kinds, onChange: setKinds, error: kindsError } = form.field("kinds");
  return (
    <FormDialog
      title={webhook ? `Edit ${webhook.name}` : "New webhook"}
      confirm={webhook ? "Save changes" : "Create webhook"}
      isBusy={save.isBusy}
      onSubmit={save.run}
      {...{ form, onClose }}
    >
      {!webhook && <TextField label="Name" autoComplete="off" autoFocus {...form.field("name")} />}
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
        {...form.field("url")}
      />
      <RadioField label="Format" options={FORMATS} {...form.field("format")} />
      <Part title="Alert on">
        {KINDS.map(({ kind, ...words }) => (
          <Checkbox
            key={kind}
            {...words}
            isSelected={kinds.includes(kind)}
            onChange={(isOn) => setKinds(isOn ? [...kinds, kind] : kinds.filter((one) => one !== kind))}
          />
        ))}
      </Part>
      <Part title="Errors">
        <Checkbox
          label="Include the error’s wording"
          description="It can hold names and other personal data. Without it, an alert gives the error’s code or exception type."
          {...form.toggle("wording")}
        />
      </Part>
      {kindsError && (
        <Notice tone="danger" role="alert">
          {kindsError}
        </Notice>
      )}
    </FormDialog>
  );
}
