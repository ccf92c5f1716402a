import type { ComponentProps, ReactElement } from "react";
import type { FieldValues } from "react-hook-form";
import type { Input } from "../../api/endpoint.ts";
import { request } from "../../api/request.ts";
import { useWorkspace } from "../../api/workspace.ts";
import { SettingsForm } from "../../ui/settings-form.tsx";

type Patch = Input<"PATCH /workspaces/{workspace}">["body"];

export function WorkspaceForm<Values extends FieldValues>(
  props: Omit<ComponentProps<typeof SettingsForm<Values, Patch, object>>, "saved" | "read" | "save">,
): ReactElement {
  const workspace = useWorkspace();
  const params = { workspace: workspace.name };
  return (
    <SettingsForm
      {...props}
      saved={workspace}
      read={() => request("GET /workspaces/{workspace}", { params })}
      save={(body, seen) => request("PATCH /workspaces/{workspace}", { params, body, seen })}
    />
  );
}
