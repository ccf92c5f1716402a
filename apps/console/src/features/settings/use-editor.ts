import { type ComponentProps, type Dispatch, type SetStateAction, useState } from "react";
import { request } from "../../api/request.ts";
import { useSeenFields } from "../../api/seen.ts";
import { useAction } from "../../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../../api/workspace.ts";
import { toAmount } from "../../ui/amount.ts";
import type { AmountField } from "../../ui/amount-field.tsx";
import { announce } from "../../ui/announce.ts";
import { serverFaults } from "../../ui/faults.ts";
import { type Submission, useSubmission } from "../../ui/use-submission.ts";
import { AMOUNTS, type AmountPath, type Changes, changesOf, type Draft } from "./draft.ts";

export type DraftState = [Draft, Dispatch<SetStateAction<Draft>>];

export interface Editor {
  after: Changes["after"];
  submission: Submission;
  unavailable: string | undefined;
  isChanged: boolean;
  isBusy: boolean;
  outcome: string;
  amount: (path: AmountPath) => Omit<ComponentProps<typeof AmountField>, "label">;
  set: <Path extends keyof Draft>(path: Path, value: Draft[Path]) => void;
  save: () => void;
  undo: () => void;
}

export function useEditor([draft, setDraft]: DraftState): Editor {
  const workspace = useWorkspace();
  const unavailable = useMissingGrant("config:write");
  const submission = useSubmission();
  const [outcome, setOutcome] = useState("");
  const { after, patch, faults } = changesOf(workspace, draft);
  const isChanged = Object.keys({ ...patch, ...faults }).length > 0;

  const end = (text: string, ended = draft): void => {
    // A figure typed after Save was pressed has not been sent.
    setDraft((now) => (now === ended ? {} : now));
    setOutcome(text);
    announce(text);
    submission.check({});
  };
  const params = { workspace: workspace.name };
  const [seen, guard] = useSeenFields(patch, workspace, () =>
    request("GET /workspaces/{workspace}", { params }),
  );
  const saving = useAction(
    (_: Draft) => guard(request("PATCH /workspaces/{workspace}", { params, body: patch, seen })),
    {
      onDone: (_, sent) => end("Saved.", sent),
      onError: (error) =>
        submission.check(
          serverFaults(error, (path, detail) => [path, detail]),
          error,
        ),
    },
  );
  const set: Editor["set"] = (path, value) => {
    setDraft((now) => ({ ...now, [path]: value }));
    submission.mend(path);
  };

  return {
    ...{ after, submission, unavailable, isChanged, outcome, set },
    isBusy: saving.isBusy,
    amount: (path) => ({
      scale: AMOUNTS[path].scale,
      value: draft[path] ?? toAmount(AMOUNTS[path].of(workspace), AMOUNTS[path].scale),
      onChange: (value) => set(path, value),
      error: submission.faults[path],
      isReadOnly: unavailable !== undefined,
    }),
    save() {
      if (!isChanged) end("Nothing has changed.");
      else if (submission.check(faults)) saving.run(draft);
    },
    undo: () => end("Changes undone."),
  };
}
