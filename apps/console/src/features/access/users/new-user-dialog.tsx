import { type ReactElement, useState } from "react";
import { hasCode } from "../../../api/api-error.ts";
import { request } from "../../../api/request.ts";
import { seenFor } from "../../../api/seen.ts";
import { useMissingServerAdmin } from "../../../api/session.ts";
import { useAction } from "../../../api/use-action.ts";
import type { Faults } from "../../../ui/faults.ts";
import { FieldGrid } from "../../../ui/form.tsx";
import { type DialogEnds, FormDialog } from "../../../ui/form-dialog.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { Checkbox } from "../../../ui/toggles.tsx";
import { useSubmission } from "../../../ui/use-submission.ts";
import { faultsIn, faultsOf, PASSWORD_RULE } from "../faults.ts";
import { grantsOf } from "../grant-rows.ts";
import { GrantsField } from "../grants-field.tsx";
import { useMissingAdmin } from "../standing.ts";
import { useGrantRows } from "../use-grant-rows.ts";
import { useText } from "../use-text.ts";

function faultsAfter(error: Error): Faults {
  if (hasCode(error, "changed-meanwhile"))
    return {
      name: "They are a member already, and keep their grants. Use Change grants in the list of users.",
    };
  return hasCode(error, "not-found") ? { name: error.message } : faultsIn(error);
}

export function NewUserDialog({ onDone, onClose }: DialogEnds): ReactElement {
  const submission = useSubmission();
  const name = useText(submission, "name");
  const password = useText(submission, "password");
  const grants = useGrantRows(submission);
  const seesEveryUser = useMissingServerAdmin() === undefined;
  const [exists, setExists] = useState(false);
  const save = useAction(
    () => {
      const [params, body] = [{ name: name.value.trim() }, { grants: grantsOf(grants.rows) }];
      if (exists)
        return request("PATCH /users/{name}", { params, body, seen: seenFor(body, { grants: {} }) });
      return request("POST /users", { body: { ...params, ...body, password: password.value } });
    },
    {
      onDone: (user) => onDone(`${exists ? "Added" : "Created"} the user ${user.name}.`),
      onError: (error) => submission.check(faultsAfter(error), error),
    },
  );
  const draft = { name: name.value, password: exists ? undefined : password.value, rows: grants.rows };
  return (
    <FormDialog
      title="New user"
      shape="wide"
      confirm={exists ? "Add user" : "Create user"}
      unavailable={useMissingAdmin()}
      {...{ submission, onClose }}
      isBusy={save.isBusy}
      onSubmit={() => submission.check(faultsOf(draft)) && save.run()}
    >
      <FieldGrid>
        <TextField label="Name" description="It cannot be changed." autoComplete="off" autoFocus {...name} />
        {!exists && (
          <TextField
            label="Password"
            type="password"
            description={`${PASSWORD_RULE} They can change it.`}
            autoComplete="new-password"
            {...password}
          />
        )}
      </FieldGrid>
      {!seesEveryUser && (
        <Checkbox
          label="They have a user already"
          description="For someone from a workspace that you do not administer. They keep their password."
          isSelected={exists}
          onChange={setExists}
        />
      )}
      <GrantsField {...grants} />
    </FormDialog>
  );
}
