import type { Client } from "@respool/contracts";
import type { ReactElement } from "react";
import { hasCode } from "../../../api/api-error.ts";
import { useCaller } from "../../../api/caller.ts";
import { request } from "../../../api/request.ts";
import { useAction } from "../../../api/use-action.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { ConfirmDialog } from "../../../ui/confirm-dialog.tsx";
import { counted } from "../../../ui/figures.ts";
import type { DialogEnds } from "../../../ui/form.tsx";
import { Facts } from "../../../ui/panel.tsx";
import { Time } from "../../../ui/time.tsx";
import { nameOf, protocolOf, shortened } from "../wording.ts";

export function DisconnectDialog({ client, onDone, onClose }: DialogEnds & { client: Client }): ReactElement {
  const params = { workspace: useWorkspace().name, id: client.id };
  const hasTokens = useCaller().kind !== "open";
  const name = shortened(nameOf(client));
  const { unsettled, waiting } = client.counts;
  const disconnect = useAction(
    async () => {
      try {
        await request("DELETE /workspaces/{workspace}/clients/{id}", { params });
        return `Disconnected ${name}.`;
      } catch (error) {
        if (hasCode(error, "not-found")) return `${name} had gone already.`;
        throw error;
      }
    },
    { onDone },
  );
  return (
    <ConfirmDialog
      title={`Disconnect ${name}?`}
      keep="Keep it connected"
      confirm="Disconnect"
      action={disconnect}
      onClose={onClose}
    >
      <Facts
        facts={[
          ["Protocol", protocolOf(client)],
          ["Signed in as", client.actor],
          ["Address", <code key="address">{client.address}</code>],
          ["Since", <Time key="since" at={client.connectedAt} />],
        ]}
      />
      <p>
        {unsettled > 0 &&
          `It has not acknowledged ${counted(unsettled, "message")}, which its queues take back. `}
        {waiting > 0 &&
          `It will miss the ${counted(waiting, "direct message that waits", "direct messages that wait")} for it. `}
        Most clients connect again by themselves.{hasTokens && " To keep one out, revoke its token."}
      </p>
    </ConfirmDialog>
  );
}
