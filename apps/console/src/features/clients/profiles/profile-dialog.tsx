import type { ClientProfile } from "@respool/contracts";
import { clientProfileSettings, priority } from "@respool/contracts";
import type { ReactElement } from "react";
import { z } from "zod";
import { hasCode } from "../../../api/api-error.ts";
import { useLiveQuery } from "../../../api/query.ts";
import { request } from "../../../api/request.ts";
import { useSeenFields } from "../../../api/seen.ts";
import { useAction } from "../../../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { Dialog } from "../../../ui/dialog.tsx";
import { lines, pathName } from "../../../ui/field-schemas.ts";
import type { DialogEnds } from "../../../ui/form.tsx";
import { FieldPairs, FormDialog } from "../../../ui/form.tsx";
import { ErrorNotice, Notice } from "../../../ui/notice.tsx";
import { RadioField } from "../../../ui/radio-field.tsx";
import { changesOf } from "../../../ui/settings-form.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { Switch } from "../../../ui/toggles.tsx";
import { aboutItem, fieldErrorsOf, useForm } from "../../../ui/use-form.ts";
import { profileQuery } from "../queries.ts";
import { DEFAULT_PROFILE } from "../wording.ts";

const SHARES = { all: "Get them all", turns: "Take turns" };
const PRIORITIES: Record<string, string> = { 1: "1", 2: "2", 3: "3", 4: "4" };

const NEW_PROFILE: ClientProfile = { name: "", members: [], ...clientProfileSettings.parse({}) };

function settingsOf({ members }: ClientProfile) {
  return z.object({
    members: lines(members),
    deliverToOne: z.boolean(),
    deliverToOneOverride: z.codec(z.enum(["all", "turns"]), z.boolean(), {
      encode: (getsAll) => (getsAll ? "all" : "turns"),
      decode: (share) => share === "all",
    }),
    localPriority: z.codec(z.string(), priority, { encode: String, decode: Number }),
    networkPriority: z.codec(z.string(), priority.nullable(), {
      encode: (figure) => String(figure ?? "local"),
      decode: (choice) => (choice === "local" ? null : Number(choice)),
    }),
  });
}

interface Props extends DialogEnds {
  /** Without it the dialog creates one. */
  saved?: ClientProfile;
  isDeleted?: boolean;
}

export function ProfileDialog({ saved, isDeleted, onDone, onClose }: Props): ReactElement {
  const workspace = useWorkspace().name;
  const profile = saved ?? NEW_PROFILE;
  const settings = settingsOf(profile);
  const form = useForm(
    settings.extend({ name: saved ? z.string() : pathName() }),
    { ...z.encode(settings, profile), name: profile.name },
    { unavailable: useMissingGrant("config:write"), nameTaken: "There is a profile of this name already." },
  );
  const { patch, after } = changesOf(settings, form.values, form.defaults);
  const [edited, guard] = useSeenFields(patch, profile, () =>
    request("GET /workspaces/{workspace}/client-profiles/{name}", {
      params: { workspace, name: profile.name },
    }),
  );
  const seen = saved && !isDeleted ? { ...saved, ...edited } : undefined;
  const place = (path: string, message: string): [string, string] => [
    path.split(".")[0] ?? path,
    aboutItem(after.members, path, message).replace(/^Has /, "The list has "),
  ];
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
      onError: (error) => form.showRefusal(error, fieldErrorsOf(error, place)),
    },
  );

  return (
    <FormDialog
      title={saved ? `Profile ${saved.name}` : "New profile"}
      shape="wide"
      confirm={saved ? "Save changes" : "Create profile"}
      isBusy={save.isBusy}
      onSubmit={save.run}
      {...{ form, onClose }}
    >
      {isDeleted && <Notice tone="warning">It has just been deleted. Saving creates it again.</Notice>}
      {!saved && (
        <TextField
          label="Name"
          description={`The one named “${DEFAULT_PROFILE}” is for all who are in no other profile.`}
          autoComplete="off"
          autoFocus
          isRequired
          {...form.field("name")}
        />
      )}
      <TextField
        label="Members"
        description="Names of tokens and users, one a line or with commas between. Each can be in one profile."
        placeholder={form.values.name.trim() === DEFAULT_PROFILE ? "All who are in no other profile" : "None"}
        rows={Math.min(Math.max(form.values.members.split("\n").length, 3), 8)}
        {...form.field("members")}
      />
      <RadioField
        label="Receiving deliver-to-one messages"
        description="Of those who take turns, one gets each message. Getting them all is the deliver-to-one override."
        options={SHARES}
        {...form.field("deliverToOneOverride")}
      />
      <FieldPairs>
        <RadioField
          label="Local priority"
          description="Turns go to the best that is connected. 1 is best."
          options={PRIORITIES}
          {...form.field("localPriority")}
        />
        <RadioField
          label="Network priority"
          description="Counts for a message published on another node."
          options={{ ...PRIORITIES, local: "As local" }}
          {...form.field("networkPriority")}
        />
      </FieldPairs>
      <Switch
        label="Mark what they send deliver-to-one"
        description="For their direct messages. A single message can say otherwise."
        {...form.toggle("deliverToOne")}
      />
      <Notice>This holds for later connections. A client that is connected now keeps its settings.</Notice>
    </FormDialog>
  );
}

export function OpenProfile({ name, onDone, onClose }: DialogEnds & { name: string }): ReactElement | null {
  const { data: saved, error } = useLiveQuery(profileQuery(useWorkspace().name, name));
  const isDeleted = hasCode(error, "not-found");
  if (saved) return <ProfileDialog {...{ saved, isDeleted, onDone, onClose }} />;
  if (!error) return null;
  return (
    <Dialog title={`Profile ${name}`} onClose={onClose}>
      {isDeleted ? (
        <p>There is no profile of this name. It may have been deleted.</p>
      ) : (
        <ErrorNotice error={error} />
      )}
    </Dialog>
  );
}
