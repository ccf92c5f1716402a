import type { ReactElement } from "react";
import { z } from "zod";
import { hasCode } from "../../../api/api-error.ts";
import { useMissingServerAdmin } from "../../../api/caller.ts";
import { request } from "../../../api/request.ts";
import { seenFor } from "../../../api/seen.ts";
import { useAction } from "../../../api/use-action.ts";
import { type DialogEnds, FieldGrid, FormDialog } from "../../../ui/form.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { Checkbox } from "../../../ui/toggles.tsx";
import type { FieldErrors } from "../../../ui/use-form.ts";
import { fieldErrorsOf, useForm } from "../../../ui/use-form.ts";
import { useFirstRow, useMissingAdmin } from "../administration.ts";
import { newName, newPassword, PASSWORD_RULE, someGrants } from "../field-schemas.ts";
import { GrantsField } from "../grants-field.tsx";

const schema = z.discriminatedUnion("exists", [
  z.object({ exists: z.literal(false), name: newName, password: newPassword, grants: someGrants }),
  z.object({ exists: z.literal(true), name: newName, password: z.string(), grants: someGrants }),
]);

const IS_MEMBER = "They are a member already, and keep their grants. Use Change grants in the list of users.";

function fieldErrorsAfter(error: Error): FieldErrors {
  if (hasCode(error, "changed-meanwhile")) return { name: IS_MEMBER };
  return hasCode(error, "not-found", "already-exists") ? { name: error.message } : fieldErrorsOf(error);
}

export function NewUserDialog({ onDone, onClose }: DialogEnds): ReactElement {
  const form = useForm(schema, { exists: false, name: "", password: "", grants: [useFirstRow()] });
  const { exists } = form.values;
  const seesEveryUser = useMissingServerAdmin() === undefined;
  const save = useAction(
    ({ exists, name, password, grants }: z.output<typeof schema>) => {
      if (!exists) return request("POST /users", { body: { name, password, grants } });
      const seen = seenFor({ grants }, { grants: {} });
      return request("PATCH /users/{name}", { params: { name }, body: { grants }, seen });
    },
    {
      onDone: (user) => onDone(`${exists ? "Added" : "Created"} the user ${user.name}.`),
      onError: (error) => form.showRefusal(error, fieldErrorsAfter(error)),
    },
  );
  return (
    <FormDialog
      title="New user"
      shape="wide"
      confirm={exists ? "Add user" : "Create user"}
      unavailable={useMissingAdmin()}
      {...{ form, onClose }}
      isBusy={save.isBusy}
      onSubmit={save.run}
    >
      <FieldGrid>
        <TextField
          label="Name"
          description="It cannot be changed."
          autoComplete="off"
          autoFocus
          {...form.field("name")}
        />
        {!exists && (
          <TextField
            label="Password"
            type="password"
            description={`${PASSWORD_RULE} They can change it.`}
            autoComplete="new-password"
            {...form.field("password")}
          />
        )}
      </FieldGrid>
      {!seesEveryUser && (
        <Checkbox
          label="They have a user already"
          description="For someone from a workspace that you do not administer. They keep their password."
          {...form.toggle("exists")}
        />
      )}
      <GrantsField {...form.field("grants")} />
    </FormDialog>
  );
}
