import type { User } from "@respool/contracts";
import type { ReactElement } from "react";
import { z } from "zod";
import { request } from "../../../api/request.ts";
import { useAction } from "../../../api/use-action.ts";
import { type DialogEnds, FormDialog } from "../../../ui/form.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { useForm } from "../../../ui/use-form.ts";
import { newPassword, PASSWORD_RULE } from "../field-schemas.ts";

export function SetPasswordDialog({
  user: { name },
  onDone,
  onClose,
}: DialogEnds & { user: User }): ReactElement {
  const form = useForm(z.object({ password: newPassword }), { password: "" });
  const save = useAction(
    (body: { password: string }) => request("PUT /users/{name}/password", { params: { name }, body }),
    {
      onDone: () => onDone(`Set the password of ${name}, and ended their sign-ins.`),
      onError: form.showRefusal,
    },
  );
  return (
    <FormDialog
      title={`Set the password of ${name}`}
      confirm="Set password"
      {...{ form, onClose }}
      isBusy={save.isBusy}
      onSubmit={save.run}
    >
      <TextField
        label="New password"
        type="password"
        description={`${PASSWORD_RULE} They are signed out everywhere.`}
        autoComplete="new-password"
        autoFocus
        {...form.field("password")}
      />
    </FormDialog>
  );
}
