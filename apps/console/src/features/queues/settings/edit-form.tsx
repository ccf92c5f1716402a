import type { Queue } from "@respool/contracts";
import type { ReactElement, ReactNode } from "react";
import { request } from "../../../api/request.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { SettingsForm } from "../../../ui/settings-form.tsx";
import type { QueueForm } from "./queue-form.ts";

interface Props {
  title: string;
  queue: Queue;
  form: QueueForm;
  onSaved?: (now: Queue, before: Queue) => void;
  afterSave?: ReactNode;
  children: ReactNode;
}

export function EditForm({ queue, ...props }: Props): ReactElement {
  const params = { workspace: useWorkspace().name, name: queue.name };
  return (
    <SettingsForm
      {...props}
      isLong
      saved={queue}
      read={() => request("GET /workspaces/{workspace}/queues/{name}", { params })}
      save={(body, seen) => request("PATCH /workspaces/{workspace}/queues/{name}", { params, body, seen })}
      fieldErrorsOf={props.form.fieldErrorsOf}
    />
  );
}
