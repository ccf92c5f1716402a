import type { ReactElement } from "react";
import { z } from "zod";
import { request } from "../../../api/request.ts";
import { useAction } from "../../../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { announce } from "../../../ui/announce.ts";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { requiredText } from "../../../ui/field-schemas.ts";
import { Form } from "../../../ui/form.tsx";
import { ErrorNotice } from "../../../ui/notice.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { useForm } from "../../../ui/use-form.ts";

const schema = z.object({ origin: requiredText("Enter the queue’s name.") });

/** Asks where the failures of `queue` go back to, when they do not say. */
export function OriginForm({ queue }: { queue: string }): ReactElement {
  const params = { workspace: useWorkspace().name, name: queue };
  const missingGrant = useMissingGrant("config:write");
  const form = useForm(schema, { origin: "" }, { unavailable: missingGrant });
  const save = useAction(
    ({ origin }: z.output<typeof schema>) =>
      request("PATCH /workspaces/{workspace}/queues/{name}", {
        params,
        body: { output: { queue: origin } },
        seen: { output: { queue: null } },
      }),
    { onDone: (_, { origin }) => announce(`A replay now goes to the queue ${origin}.`) },
  );
  return (
    <Form ref={form.ref} onSubmit={() => form.submit(save.run)}>
      <p>
        These do not say which queue they failed in. A replay needs it, so that no other queue gets them
        twice.
      </p>
      <TextField
        label="Which queue did they fail in?"
        description={`Its name in the other broker. It applies to every failure of ${queue}.`}
        autoComplete="off"
        {...form.field("origin")}
      />
      <ErrorNotice error={save.error} />
      <ButtonRow reasons={[missingGrant]}>
        <Button type="submit" variant="primary" unavailable={missingGrant} isBusy={save.isBusy}>
          Use this queue
        </Button>
      </ButtonRow>
    </Form>
  );
}
