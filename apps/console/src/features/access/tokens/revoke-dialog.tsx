import type { Token } from "@respool/contracts";
import type { ReactElement } from "react";
import { useCaller } from "../../../api/caller.ts";
import { request } from "../../../api/request.ts";
import { useAction } from "../../../api/use-action.ts";
import { ConfirmDialog } from "../../../ui/confirm-dialog.tsx";
import type { DialogEnds } from "../../../ui/form.tsx";
import { Notice } from "../../../ui/notice.tsx";
import { Facts } from "../../../ui/panel.tsx";
import { GrantList, TimeOrNever } from "../cells.tsx";

export function RevokeDialog({ token, onDone, onClose }: DialogEnds & { token: Token }): ReactElement {
  const { id, name, grants, lastUsedAt, expired } = token;
  const revoke = useAction(() => request("DELETE /tokens/{id}", { params: { id } }), {
    onDone: () => onDone(`Revoked the token ${name}.`),
  });
  return (
    <ConfirmDialog
      title={`Revoke the token ${name}?`}
      keep="Keep it"
      confirm="Revoke token"
      action={revoke}
      onClose={onClose}
    >
      <p>
        {expired
          ? "It has expired, so this only takes it off the list."
          : "This is for good. It ends the MQTT, STOMP and event-stream connections and the sign-ins made with it, and every later request is refused."}{" "}
        Tokens that it created go on working.
      </p>
      <Facts
        facts={[
          ["Grants", <GrantList key="grants" grants={grants} />],
          ["Last used", <TimeOrNever key="used" at={lastUsedAt} />],
        ]}
      />
      {useCaller().tokenId === id && (
        <Notice tone="warning">
          <p>
            <b>You are signed in with this token,</b> and will be signed out.
          </p>
        </Notice>
      )}
    </ConfirmDialog>
  );
}
