import type { Cause } from "@respool/contracts";
import { type ReactElement, useState } from "react";
import { z } from "zod";
import { hasCode } from "../../../api/api-error.ts";
import { request } from "../../../api/request.ts";
import { useAction } from "../../../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { announce } from "../../../ui/announce.ts";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { optionalText } from "../../../ui/field-schemas.ts";
import { Form } from "../../../ui/form.tsx";
import { ErrorNotice, Notice } from "../../../ui/notice.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { useForm } from "../../../ui/use-form.ts";
import { HandoverNote } from "./handover-note.tsx";

const schema = z.object({ owner: optionalText, note: optionalText, revision: z.number() });

export function HandoverForm({ cause: { id, handover } }: { cause: Cause }): ReactElement {
  const params = { workspace: useWorkspace().name, id };
  const missingGrant = useMissingGrant("durability:write");
  const saved = {
    owner: handover?.owner ?? "",
    note: handover?.note ?? "",
    revision: handover?.revision ?? 0,
  };
  // From the first key on, the form no longer follows a colleague's change, but offers a choice.
  const [editedFrom, setEditedFrom] = useState<typeof saved | null>(null);
  const form = useForm(schema, editedFrom ?? saved);
  const showSaved = (): void => {
    setEditedFrom(null);
    form.reset();
  };
  const save = useAction(
    (body: z.output<typeof schema>) =>
      request("PUT /workspaces/{workspace}/causes/{id}/handover", { params, body }),
    {
      onDone: () => {
        showSaved();
        announce("The owner and note are saved.");
      },
    },
  );
  const theirs = editedFrom && editedFrom.revision !== saved.revision && !save.isBusy ? handover : null;
  const field = (name: "owner" | "note") => ({
    ...form.field(name),
    isReadOnly: missingGrant !== undefined || save.isBusy,
    onChange(text: string) {
      setEditedFrom(editedFrom ?? saved);
      form.set(name, text);
    },
  });
  const unavailable = missingGrant ?? (theirs ? "First choose between their version and yours." : undefined);
  return (
    <Form ref={form.ref} onSubmit={() => form.submit(save.run)}>
      <TextField label="Owner" {...field("owner")} />
      <TextField label="Note" rows={3} {...field("note")} />
      {theirs && (
        <Notice tone="warning" role="alert">
          <p>This was changed while you typed. It now says:</p>
          <HandoverNote handover={theirs} />
          <ButtonRow>
            <Button
              size="small"
              onPress={() => form.submit((mine) => save.run({ ...mine, revision: theirs.revision }))}
            >
              Replace it with mine
            </Button>
            <Button size="small" onPress={showSaved}>
              Keep theirs
            </Button>
          </ButtonRow>
        </Notice>
      )}
      <ErrorNotice error={hasCode(save.error, "changed-meanwhile") ? null : save.error} />
      <ButtonRow reasons={[unavailable]}>
        <Button type="submit" unavailable={unavailable} isBusy={save.isBusy}>
          Save owner and note
        </Button>
      </ButtonRow>
    </Form>
  );
}
