import type { Queue } from "@respool/contracts";
import { type ReactElement, useState } from "react";
import { z } from "zod";
import { useAction } from "../../../api/use-action.ts";
import { useMissingGrant } from "../../../api/workspace.ts";
import { subscriptionLines } from "../../../shared/topic-lines.ts";
import { announce } from "../../../ui/announce.ts";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { lines } from "../../../ui/field-schemas.ts";
import { counted } from "../../../ui/figures.ts";
import { FormCard } from "../../../ui/form.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import type { FormApi } from "../../../ui/use-form.ts";
import { aboutItem, fieldErrorsOf, useForm } from "../../../ui/use-form.ts";
import { SubscriptionList, useChangeSubscriptions } from "./subscription-list.tsx";
import styles from "./subscriptions.module.css";
import { SyntaxHelp } from "./syntax-help.tsx";
import { TopicMatch } from "./topic-match.tsx";

const schema = z.object({
  topics: subscriptionLines().refine((topics) => topics.length > 0, "Enter a topic."),
});

interface Props {
  queue: Queue;
  form: FormApi<z.input<typeof schema>, z.output<typeof schema>>;
}

export function useTopicsForm(): Props["form"] {
  return useForm(schema, { topics: "" }, { unavailable: useMissingGrant("config:write") });
}

function AddSubscriptions({ queue, form }: Props): ReactElement {
  const change = useChangeSubscriptions(queue.name);
  const [outcome, setOutcome] = useState("");
  const isSingle = queue.type === "topic-endpoint";
  const replaces = isSingle && queue.subscriptions.length > 0;

  // The new ones go first, so that the index in the server's error is one of theirs.
  const add = useAction(
    (topics: string[]) => change((saved) => (isSingle ? topics : [...topics, ...saved])),
    {
      onDone(gained, topics) {
        const added = gained === 0 ? "Nothing was new." : `Added ${counted(gained, "subscription")}.`;
        const said = isSingle ? `It now takes ${topics[0]}.` : added;
        form.resetSubmitted();
        setOutcome(said);
        announce(said);
      },
      onError(error) {
        const topics = lines().parse(form.values.topics);
        form.showRefusal(
          error,
          fieldErrorsOf(error, (path, message) => ["topics", aboutItem(topics, path, message)]),
        );
      },
    },
  );

  return (
    <FormCard
      title={replaces ? "Replace the subscription" : `Add ${isSingle ? "the subscription" : "subscriptions"}`}
      form={form}
      onSubmit={({ topics }) => add.run(topics)}
      footer={
        <ButtonRow>
          <Button type="submit" variant="primary" isBusy={add.isBusy} unavailable={form.unavailable}>
            {replaces ? "Replace" : "Add"}
          </Button>
          {outcome && form.values.topics === "" && <p className="muted">{outcome}</p>}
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
        {...form.field("topics")}
      />
    </FormCard>
  );
}

export function SubscriptionsTab({ queue, form }: Props): ReactElement {
  return (
    <div className={styles.columns}>
      <SubscriptionList queue={queue} />
      <div className={styles.side}>
        <AddSubscriptions queue={queue} form={form} />
        <TopicMatch queue={queue} />
      </div>
    </div>
  );
}
