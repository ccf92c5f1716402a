import type { Queue } from "@respool/contracts";
import { type ReactElement, useState } from "react";
import { useAction } from "../../../api/use-action.ts";
import { useMissingGrant } from "../../../api/workspace.ts";
import { listFault } from "../../../shared/topic-lines.ts";
import { announce } from "../../../ui/announce.ts";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { serverFaults } from "../../../ui/faults.ts";
import { counted } from "../../../ui/figures.ts";
import { FormCard } from "../../../ui/form-card.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { useSubmission } from "../../../ui/use-submission.ts";
import { SyntaxHelp } from "./syntax-help.tsx";
import { useChangeSubscriptions } from "./use-change-subscriptions.ts";

export type TextState = [string, (text: string) => void];

export function AddSubscriptions({
  queue,
  draftState,
}: {
  queue: Queue;
  draftState: TextState;
}): ReactElement {
  const [text, setText] = draftState;
  const unavailable = useMissingGrant("config:write");
  const submission = useSubmission();
  const change = useChangeSubscriptions(queue.name);
  const [outcome, setOutcome] = useState("");
  const isSingle = queue.type === "topic-endpoint";
  const replaces = isSingle && queue.subscriptions.length > 0;

  // The new ones go first, so that the index in the server's objection is one of theirs.
  const add = useAction(
    (topics: string[]) => change((saved) => (isSingle ? topics : [...topics, ...saved])),
    {
      onDone(gained, topics) {
        const added = gained === 0 ? "Nothing was new." : `Added ${counted(gained, "subscription")}.`;
        const said = isSingle ? `It now takes ${topics[0]}.` : added;
        setText("");
        setOutcome(said);
        announce(said);
      },
      onError(error) {
        const place = (path: string, detail: string): [string, string] => {
          const topic = topics[Number(path.split(".")[1])];
          return ["topics", topic ? `“${topic.slice(0, 60)}”: ${detail}` : detail];
        };
        submission.check(serverFaults(error, place), error);
      },
    },
  );
  const topics = [...new Set(text.split("\n").map((line) => line.trim()))].filter((line) => line !== "");
  const fault = topics.length > 0 ? listFault(topics) : "Enter a topic.";

  return (
    <FormCard
      title={replaces ? "Replace the subscription" : `Add ${isSingle ? "the subscription" : "subscriptions"}`}
      {...{ submission, unavailable }}
      onSubmit={() => submission.check(fault ? { topics: fault } : {}) && add.run(topics)}
      footer={
        <ButtonRow>
          <Button type="submit" variant="primary" isBusy={add.isBusy} unavailable={unavailable}>
            {replaces ? "Replace" : "Add"}
          </Button>
          {outcome && <p className="muted">{outcome}</p>}
        </ButtonRow>
      }
    >
      <TextField
        label={isSingle ? "New subscription" : "New subscriptions"}
        isLabelHidden
        description={<SyntaxHelp isSingle={isSingle} syntax={queue.subscriptionSyntax} />}
        placeholder={queue.subscriptionSyntax === "mqtt" ? "orders/#" : "orders/>"}
        isCode
        rows={isSingle ? undefined : 3}
        isReadOnly={unavailable !== undefined}
        value={text}
        onChange={(typed) => {
          submission.mend("topics");
          setOutcome("");
          setText(typed);
        }}
        error={submission.faults.topics}
      />
    </FormCard>
  );
}
