import { workspaceName } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import { type ReactElement, useState } from "react";
import { z } from "zod";
import { useMissingServerAdmin } from "../../api/caller.ts";
import { request } from "../../api/request.ts";
import { useAction } from "../../api/use-action.ts";
import { announce } from "../../ui/announce.ts";
import { Button, ButtonRow } from "../../ui/button.tsx";
import { pathName } from "../../ui/field-schemas.ts";
import { FieldPairs, FormCard } from "../../ui/form.tsx";
import { Notice } from "../../ui/notice.tsx";
import { TextField } from "../../ui/text-field.tsx";
import { type FormApi, useForm } from "../../ui/use-form.ts";

const schema = z.object({ name: pathName().pipe(workspaceName) });

type NewWorkspaceForm = FormApi<{ name: string }, { name: string }>;

export function useNewWorkspaceForm(): NewWorkspaceForm {
  const nameTaken = "There is a workspace of this name already.";
  return useForm(schema, { name: "" }, { unavailable: useMissingServerAdmin(), nameTaken });
}

export function CreateWorkspace({ form }: { form: NewWorkspaceForm }): ReactElement {
  const [created, setCreated] = useState<string>();
  const create = useAction(
    ({ name }: { name: string }) =>
      request(
        "PUT /workspaces/{workspace}",
        { params: { workspace: name }, body: {} },
        { headers: { "If-None-Match": "*" } },
      ),
    {
      onDone: ({ name }) => {
        form.reset();
        setCreated(name);
        announce(`The workspace ${name} was created.`);
      },
      onError: form.showRefusal,
    },
  );
  return (
    <FormCard
      title="New workspace"
      form={form}
      onSubmit={(output) => {
        setCreated(undefined);
        create.run(output);
      }}
      footer={
        <ButtonRow>
          <Button type="submit" variant="primary" isBusy={create.isBusy} unavailable={form.unavailable}>
            Create workspace
          </Button>
        </ButtonRow>
      }
    >
      <FieldPairs>
        <TextField
          label="Name"
          description="It is part of every address, and cannot be changed."
          autoComplete="off"
          {...form.field("name")}
        />
      </FieldPairs>
      {created !== undefined && (
        <Notice tone="good">
          <p>
            <b>The workspace was created.</b>{" "}
            <Link to="/w/$workspace/overview" params={{ workspace: created }}>
              Open {created}
            </Link>
          </p>
        </Notice>
      )}
    </FormCard>
  );
}
