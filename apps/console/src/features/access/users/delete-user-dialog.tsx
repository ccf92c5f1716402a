import type { User } from "@respool/contracts";
import type { ReactElement } from "react";
import { useCaller } from "../../../api/caller.ts";
import { request } from "../../../api/request.ts";
import { useSeen } from "../../../api/seen.ts";
import { useAction } from "../../../api/use-action.ts";
import { ConfirmDialog } from "../../../ui/confirm-dialog.tsx";
import type { DialogEnds } from "../../../ui/form.tsx";
import { Notice } from "../../../ui/notice.tsx";
import { Facts } from "../../../ui/panel.tsx";
import { GrantList } from "../cells.tsx";
import { isOwn } from "./obstacles.ts";

export function DeleteUserDialog({ user, onDone, onClose }: DialogEnds & { user: User }): ReactElement {
  const params = { name: user.name };
  const [{ name, grants, signsInWith }, guard] = useSeen(user, () =>
    request("GET /users/{name}", { params }),
  );
  const seen = { grants, workspaces: Object.keys(grants) };
  const remove = useAction(() => guard(request("DELETE /users/{name}", { params, seen })), {
    onDone: () => onDone(`Deleted the user ${name}.`),
  });
  return (
    <ConfirmDialog
      title={`Delete the user ${name}?`}
      keep="Keep them"
      confirm="Delete user"
      action={remove}
      onClose={onClose}
    >
      <p>
        Their sign-ins end at once. Tokens that they created go on working, and the audit trail keeps their
        name.
      </p>
      <Facts facts={[["Grants", <GrantList key="grants" grants={grants} />]]} />
      {signsInWith === "single-sign-on" && (
        <Notice tone="warning">
          Their next single sign-on creates the user again, unless you take them out of their groups at the
          provider.
        </Notice>
      )}
      {isOwn(user, useCaller()) && (
        <Notice tone="warning">
          <p>
            <b>This is you.</b> You will be signed out.
          </p>
        </Notice>
      )}
    </ConfirmDialog>
  );
}
