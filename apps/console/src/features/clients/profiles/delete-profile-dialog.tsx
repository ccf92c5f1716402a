import type { ClientProfile } from "@respool/contracts";
import type { ReactElement } from "react";
import { request } from "../../../api/request.ts";
import { useSeen } from "../../../api/seen.ts";
import { useAction } from "../../../api/use-action.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { ConfirmDialog } from "../../../ui/confirm-dialog.tsx";
import { counted } from "../../../ui/figures.ts";
import type { DialogEnds } from "../../../ui/form.tsx";
import { DEFAULT_PROFILE } from "../wording.ts";

function consequenceOf({ name, members }: ClientProfile): string {
  if (name === DEFAULT_PROFILE) {
    return "From their next connection, clients in no other profile get all deliver-to-one messages and mark none.";
  }
  if (members.length === 0) return "It has no members.";
  return `From the next connection, its ${counted(members.length, "member gets", "members get")} the profile ${DEFAULT_PROFILE}, or else the built-in settings.`;
}

export function DeleteProfileDialog({
  profile: opened,
  onDone,
  onClose,
}: DialogEnds & { profile: ClientProfile }): ReactElement {
  const params = { workspace: useWorkspace().name, name: opened.name };
  const [profile, guard] = useSeen(opened, () =>
    request("GET /workspaces/{workspace}/client-profiles/{name}", { params }),
  );
  const seen = { members: profile.members };
  const remove = useAction(
    () => guard(request("DELETE /workspaces/{workspace}/client-profiles/{name}", { params, seen })),
    {
      onDone: () => onDone(`Deleted the profile ${profile.name}.`),
    },
  );
  return (
    <ConfirmDialog
      title={`Delete the profile ${profile.name}?`}
      keep="Keep it"
      confirm="Delete profile"
      action={remove}
      onClose={onClose}
    >
      <p>{consequenceOf(profile)} Nobody is disconnected.</p>
    </ConfirmDialog>
  );
}
