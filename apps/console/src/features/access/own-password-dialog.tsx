import { type ReactElement, useState } from "react";
import { z } from "zod";
import { useCaller } from "../../api/caller.ts";
import { request } from "../../api/request.ts";
import { useAction } from "../../api/use-action.ts";
import { announce } from "../../ui/announce.ts";
import { Button, ButtonRow } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { FormDialog } from "../../ui/form.tsx";
import { Notice } from "../../ui/notice.tsx";
import { TextField } from "../../ui/text-field.tsx";
import { useForm } from "../../ui/use-form.ts";
import { newPassword, PASSWORD_RULE } from "./field-schemas.ts";

const CHANGED = "Your password is changed. Your other sign-ins have ended; this one goes on.";

const schema = z
  .object({
    currentPassword: z.string().min(1, "Enter your current password."),
    password: newPassword,
    again: z.string(),
  })
  .refine(({ password, again }) => password === again, { path: ["again"], error: "The two differ." });

export function OwnPasswordDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { name } = useCaller();
  const form = useForm(schema, { currentPassword: "", password: "", again: "" });
  const [isDone, setIsDone] = useState(false);
  const change = useAction(
    ({ currentPassword, password }: z.output<typeof schema>) =>
      request("PUT /session/password", { body: { currentPassword, password } }),
    {
      onDone: () => {
        setIsDone(true);
        announce(CHANGED);
      },
      onError: form.showRefusal,
    },
  );
  if (isDone) {
    return (
      <Dialog title="Password changed" onClose={onClose}>
        <Notice tone="good">{CHANGED}</Notice>
        <ButtonRow align="end">
          <Button variant="primary" autoFocus onPress={onClose}>
            Done
          </Button>
        </ButtonRow>
      </Dialog>
    );
  }
  return (
    <FormDialog
      title="Change your password"
      confirm="Change password"
      {...{ form, onClose }}
      isBusy={change.isBusy}
      onSubmit={change.run}
    >
      {/* Tells a password manager whose password this is. */}
      <input hidden readOnly autoComplete="username" value={name} />
      <TextField
        label="Current password"
        type="password"
        autoComplete="current-password"
        autoFocus
        {...form.field("currentPassword")}
      />
      <TextField
        label="New password"
        type="password"
        autoComplete="new-password"
        description={`${PASSWORD_RULE} Your other sign-ins end.`}
        {...form.field("password")}
      />
      <TextField
        label="New password again"
        type="password"
        autoComplete="new-password"
        {...form.field("again")}
      />
    </FormDialog>
  );
}
