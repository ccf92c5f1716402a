import { type ReactElement, useRef, useState } from "react";
import { useAction } from "../../../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { listFault } from "../../../shared/topic-lines.ts";
import { announce } from "../../../ui/announce.ts";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { serverFaults } from "../../../ui/faults.ts";
import { counted } from "../../../ui/figures.ts";
import { FormCard } from "../../../ui/form-card.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { useSubmission } from "../../../ui/use-submission.ts";
import { changeSubscriptions } from "./change-subscriptions.ts";

export type TopicsDraft = readonly [string, (change: string | ((current: string) => string)) => void];

function linesOf(text: string): string[] {
  return text.split("\n").map((line) => line.trim());
}

export function AddForm({ draftState: [text, setText] }: { draftState: TopicsDraft }): ReactElement {
  const workspace = useWorkspace().name;
  const unavailable = useMissingGrant("config:write");
  const submission = useSubmission();
  const [outcome, setOutcome] = useState("");
  // The server names a fault by its place in the whole list.
  const sent = useRef<readonly string[]>([]);

  const add = useAction(
    async (typed: string) => {
      const topics = [...new Set(linesOf(typed).filter(Boolean))];
      let added = 0;
      await changeSubscriptions(workspace, (current) => {
        sent.current = [...new Set([...current, ...topics])];
        added = sent.current.length - current.length;
        return [...sent.current];
      });
      const known =
        topics.length > added ? ` ${counted(topics.length - added, "was", "were")} there already.` : "";
      return `Added ${counted(added, "subscription")}.${known}`;
    },
    {
      onDone: (words, typed) => {
        setText((current) => (current === typed ? "" : current));
        setOutcome(words);
        announce(words);
      },
      onError: (error) => {
        const faults = serverFaults(error, (path, detail) => {
          const line = linesOf(text).indexOf(sent.current[Number(path.split(".")[1])] ?? "\n") + 1;
          return ["topics", line === 0 ? detail : `Line ${line}: ${detail} Nothing was added.`];
        });
        submission.check(faults, error);
      },
    },
  );
  const submit = (): void => {
    const fault = text.trim() === "" ? "Enter at least one topic." : listFault(linesOf(text));
    if (submission.check(fault ? { topics: fault } : {})) add.run(text);
  };

  return (
    <FormCard
      title="Add subscriptions"
      {...{ submission, unavailable }}
      onSubmit={submit}
      footer={
        <ButtonRow>
          <Button type="submit" variant="primary" unavailable={unavailable} isBusy={add.isBusy}>
            Add
          </Button>
          {outcome && text === "" && <p className="muted">{outcome}</p>}
        </ButtonRow>
      }
    >
      <TextField
        label="Topics, one a line"
        description={
          <>
            <code>*</code> stands for one level, <code>&gt;</code> at the end for all below, and{" "}
            <code>!</code> in front excludes.
          </>
        }
        isCode
        rows={5}
        placeholder={"orders/>\nplant/*/temp\n!orders/test/>"}
        isReadOnly={unavailable !== undefined}
        value={text}
        onChange={(next) => {
          setText(next);
          submission.mend("topics");
        }}
        error={submission.faults.topics}
      />
    </FormCard>
  );
}
