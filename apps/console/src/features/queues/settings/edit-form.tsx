import type { Queue } from "@respool/contracts";
import { type ReactElement, type ReactNode, useState } from "react";
import { request } from "../../../api/request.ts";
import { useSeenFields } from "../../../api/seen.ts";
import { useAction } from "../../../api/use-action.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { announce } from "../../../ui/announce.ts";
import { FormCard } from "../../../ui/form-card.tsx";
import { SaveRow } from "../../../ui/save-row.tsx";
import { heldBy } from "../nouns.ts";
import { isChanged } from "./changes.ts";
import { type Draft, EMPTY_DRAFT } from "./draft.ts";
import { type DraftState, type Editor, useEditor } from "./use-editor.ts";

interface Props {
  title: string;
  queue: Queue;
  draftState: DraftState;
  onSaved?: (now: Queue, before: Queue) => void;
  /** What follows from the last save. It is drawn below the buttons while nothing new is drafted. */
  sequel?: ReactNode;
  children: (editor: Editor) => ReactNode;
}

export function EditForm({ title, queue, draftState, onSaved, sequel, children }: Props): ReactElement {
  const params = { workspace: useWorkspace().name, name: queue.name };
  const editor = useEditor(queue, draftState, heldBy([queue]));
  const { draft, changes, submission, unavailable } = editor;
  const [, setDraft] = draftState;
  const [outcome, setOutcome] = useState("");
  const hasChanges = isChanged(changes);
  const [seen, guard] = useSeenFields(changes.patch, queue, () =>
    request("GET /workspaces/{workspace}/queues/{name}", { params }),
  );

  const finish = (sent: Draft, text: string): void => {
    // What was typed while the request was on its way is not saved yet.
    setDraft((current) => (current === sent ? EMPTY_DRAFT : current));
    submission.check({});
    setOutcome(text);
    announce(text);
  };
  const save = useAction(
    (_: { sent: Draft; before: Queue }) =>
      guard(request("PATCH /workspaces/{workspace}/queues/{name}", { params, body: changes.patch, seen })),
    {
      onDone: (now, { sent, before }) => {
        finish(sent, "Saved.");
        onSaved?.(now, before);
      },
      onError: (error) => submission.check(editor.faultsIn(error), error),
    },
  );
  const submit = (): void => {
    if (!hasChanges) finish(draft, "Nothing has changed.");
    else if (submission.check(changes.faults)) save.run({ sent: draft, before: queue });
  };

  return (
    <FormCard
      {...{ title, submission, unavailable }}
      onSubmit={submit}
      isFooterPinned={hasChanges}
      footer={
        <>
          <SaveRow
            {...{ unavailable, outcome }}
            isChanged={hasChanges}
            isBusy={save.isBusy}
            onUndo={() => finish(draft, "Changes undone.")}
          />
          {!hasChanges && sequel}
        </>
      }
    >
      {children(editor)}
    </FormCard>
  );
}
