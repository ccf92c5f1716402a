import type { User, UserPatch } from "@respool/contracts";
import type { ReactElement } from "react";
import { z } from "zod";
import { hasCode } from "../../../api/api-error.ts";
import { useCaller } from "../../../api/caller.ts";
import { request } from "../../../api/request.ts";
import { seenFor, useSeen } from "../../../api/seen.ts";
import { useAction } from "../../../api/use-action.ts";
import { type DialogEnds, FormDialog } from "../../../ui/form.tsx";
import { Notice } from "../../../ui/notice.tsx";
import { useForm } from "../../../ui/use-form.ts";
import { administers, useFirstRow } from "../administration.ts";
import { type GrantRow, patchOf, rebasedRows, rowsOf } from "../grant-rows.ts";
import { GrantsField } from "../grants-field.tsx";
import { grantsText, workspaceText } from "../wording.ts";
import { isOwn } from "./obstacles.ts";

const schema = z.object({ grants: z.custom<readonly GrantRow[]>() });

const CHANGED = new Error(
  "Nothing was saved: someone changed these grants meanwhile. They now show that change, with yours on top.",
);

export function ChangeGrantsDialog({
  user: opened,
  onDone,
  onClose,
}: DialogEnds & { user: User }): ReactElement {
  const caller = useCaller();
  const params = { name: opened.name };
  const administered = ({ grants }: User): GrantRow[] =>
    rowsOf(grants).filter(({ workspace }) => administers(caller.grants, workspace));
  const noGrants = { ...useFirstRow(), grants: [] };
  const form = useForm(schema, {
    grants: administered(opened).length > 0 ? administered(opened) : [noGrants],
  });
  const field = form.field("grants");
  const [user, guard] = useSeen(
    opened,
    // Without their last grant here, they are out of this administrator's sight.
    (before) =>
      request("GET /users/{name}", { params }).catch((error: unknown) => {
        if (!hasCode(error, "not-found")) throw error;
        return { ...before, grants: {} };
      }),
    (now, before): void => field.onChange(rebasedRows(field.value, administered(before), administered(now))),
  );
  const kept = administered(user);
  const fixed = rowsOf(user.grants).filter(({ workspace }) => !administers(caller.grants, workspace));
  const patch = patchOf(kept, field.value);
  const save = useAction(
    (grants: UserPatch["grants"]) =>
      guard(request("PATCH /users/{name}", { params, body: { grants }, seen: seenFor({ grants }, user) })),
    {
      onDone: () => onDone(`Changed the grants of ${user.name}. They hold at once.`),
      onError: (error) => form.showRefusal(hasCode(error, "changed-meanwhile") ? CHANGED : error, {}),
    },
  );
  return (
    <FormDialog
      title={`Grants of ${user.name}`}
      shape="wide"
      confirm="Save grants"
      unavailable={Object.keys(patch).length === 0 ? "Nothing is changed yet." : undefined}
      {...{ form, onClose }}
      isBusy={save.isBusy}
      onSubmit={() => save.run(patch)}
    >
      {isOwn(user, caller) && (
        <Notice tone="warning">
          <p>
            <b>These are your own grants.</b> You cannot give yourself back one that you no longer hold.
          </p>
        </Notice>
      )}
      {fixed.map(({ workspace, grants }) => (
        <Notice key={workspace}>
          They also hold this on {workspaceText(workspace)}, which is not yours to change:{" "}
          {grantsText(grants)}.
        </Notice>
      ))}
      <GrantsField {...field} kept={kept} />
    </FormDialog>
  );
}
