import type { CreatedToken } from "@respool/contracts";
import { type ReactElement, useState } from "react";
import { z } from "zod";
import { request } from "../../../api/request.ts";
import { useAction } from "../../../api/use-action.ts";
import { type DialogEnds, FieldGrid, FormDialog } from "../../../ui/form.tsx";
import { SelectField } from "../../../ui/select-field.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { Time } from "../../../ui/time.tsx";
import { useForm } from "../../../ui/use-form.ts";
import { useFirstRow, useMissingAdmin } from "../administration.ts";
import { newName, someGrants } from "../field-schemas.ts";
import { GrantsField } from "../grants-field.tsx";
import { SecretDialog } from "./secret-dialog.tsx";

const DAY_MS = 86_400_000;

const LIFETIMES = [
  { value: "1", label: "In 1 day" },
  { value: "7", label: "In 7 days" },
  { value: "30", label: "In 30 days" },
  { value: "90", label: "In 90 days" },
  { value: "365", label: "In 365 days" },
  { value: "never", label: "Never" },
];

function expiryOf(days: string): string | null {
  return days === "never" ? null : new Date(Date.now() + Number(days) * DAY_MS).toISOString();
}

const schema = z.object({ name: newName, grants: someGrants, days: z.string() });

export function NewTokenDialog({ onDone, onClose }: DialogEnds): ReactElement {
  const unavailable = useMissingAdmin();
  const form = useForm(schema, { name: "", grants: [useFirstRow()], days: "90" });
  const [created, setCreated] = useState<CreatedToken>();
  const create = useAction(
    async ({ days, ...token }: z.output<typeof schema>) => {
      const body = { ...token, expiresAt: expiryOf(days) };
      // Kept here alone, and at once: the action's result would stay in a cache, and wait for the list.
      setCreated(await request("POST /tokens", { body }));
    },
    { onError: form.showRefusal },
  );
  if (created)
    return <SecretDialog created={created} onClose={() => onDone(`Created the token ${created.name}.`)} />;

  const expiry = expiryOf(form.values.days);
  return (
    <FormDialog
      title="New token"
      shape="wide"
      confirm="Create token"
      {...{ form, unavailable, onClose }}
      isBusy={create.isBusy}
      onSubmit={create.run}
    >
      <FieldGrid>
        <TextField
          label="Name"
          description="The audit trail and Clients show it."
          autoComplete="off"
          autoFocus
          {...form.field("name")}
        />
        <SelectField
          label="Expires"
          description={
            expiry ? (
              <>
                It stops working on <Time at={expiry} precision="minute" />.
              </>
            ) : (
              "It works until it is revoked."
            )
          }
          options={LIFETIMES}
          {...form.field("days")}
        />
      </FieldGrid>
      <GrantsField {...form.field("grants")} />
    </FormDialog>
  );
}
