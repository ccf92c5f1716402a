import type { ClientProfile } from "@respool/contracts";
import { type ReactElement, useState } from "react";
import { request } from "../../../api/request.ts";
import { useSeenFields } from "../../../api/seen.ts";
import { useAction } from "../../../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { Form } from "../../../ui/form.tsx";
import { ErrorNotice, Notice } from "../../../ui/notice.tsx";
import { SharedReasons } from "../../../ui/reasons.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { useSubmission } from "../../../ui/use-submission.ts";
import {
  FOR_ALL_OTHERS,
  faultsIn,
  faultsOf,
  NEW_PROFILE,
  type ProfileDraft,
  withDraft,
} from "./profile-draft.ts";
import { ProfileFields } from "./profile-fields.tsx";

interface Props {
  /** Without it the dialog creates one. */
  saved?: ClientProfile;
  isDeleted?: boolean;
  onDone: (outcome: string) => void;
  onClose: () => void;
}

export function ProfileDialog({ saved, isDeleted, onDone, onClose }: Props): ReactElement {
  const workspace = useWorkspace().name;
  const unavailable = useMissingGrant("config:write");
  const submission = useSubmission();
  const [draft, setDraft] = useState<ProfileDraft>({});
  const profile = withDraft(saved ?? NEW_PROFILE, draft);
  const edit = (change: ProfileDraft): void => {
    for (const field of Object.keys(change)) submission.mend(field);
    setDraft((earlier) => ({ ...earlier, ...change }));
  };
  const [edited, guard] = useSeenFields(draft, saved ?? {}, () =>
    request("GET /workspaces/{workspace}/client-profiles/{name}", {
      params: { workspace, name: profile.name },
    }),
  );
  const seen = saved && !isDeleted ? { ...saved, ...edited } : undefined;
  const save = useAction(
    ({ name, ...body }: ClientProfile) =>
      guard(
        request(
          "PUT /workspaces/{workspace}/client-profiles/{name}",
          { params: { workspace, name }, body, seen },
          { headers: saved ? {} : { "If-None-Match": "*" } },
        ),
      ),
    {
      onDone: ({ name }) =>
        onDone(`${saved ? "Saved" : "Created"} the profile ${name}. It holds for later connections.`),
      onError: (error) => submission.check(faultsIn(error, profile), error),
    },
  );
  const members = draft.members ?? profile.members.join("\n");
  const isReadOnly = unavailable !== undefined;

  return (
    <Dialog title={saved ? `Profile ${saved.name}` : "New profile"} shape="wide" onClose={onClose}>
      <div ref={submission.ref}>
        <Form onSubmit={() => unavailable ?? (submission.check(faultsOf(profile)) && save.run(profile))}>
          <SharedReasons reasons={[unavailable]} at="start">
            {isDeleted && <Notice tone="warning">It has just been deleted. Saving creates it again.</Notice>}
            {!saved && (
              <TextField
                label="Name"
                description={`The one named “${FOR_ALL_OTHERS}” is for all who are in no other profile.`}
                autoComplete="off"
                autoFocus
                isRequired
                isReadOnly={isReadOnly}
                value={draft.name ?? ""}
                onChange={(name) => edit({ name })}
                error={submission.faults.name}
              />
            )}
            <TextField
              label="Members"
              description="Names of tokens and users, one a line or with commas between. Each can be in one profile."
              placeholder={profile.name === FOR_ALL_OTHERS ? "All who are in no other profile" : "None"}
              rows={Math.min(Math.max(members.split("\n").length, 3), 8)}
              isReadOnly={isReadOnly}
              value={members}
              onChange={(typed) => edit({ members: typed })}
              error={submission.faults.members}
            />
            <ProfileFields {...{ profile, unavailable }} onEdit={edit} />
            <Notice>
              This holds for later connections. A client that is connected now keeps its settings.
            </Notice>
            <ErrorNotice error={submission.error} />
            <ButtonRow align="end">
              <Button onPress={onClose}>Cancel</Button>
              <Button type="submit" variant="primary" isBusy={save.isBusy} unavailable={unavailable}>
                {saved ? "Save changes" : "Create profile"}
              </Button>
            </ButtonRow>
          </SharedReasons>
        </Form>
      </div>
    </Dialog>
  );
}
