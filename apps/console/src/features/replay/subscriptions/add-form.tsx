import { type ReactElement, useRef, useState } from "react";
import { z } from "zod";
import { useAction } from "../../../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { subscriptionLines } from "../../../shared/topic-lines.ts";
import { announce } from "../../../ui/announce.ts";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { counted } from "../../../ui/figures.ts";
import { FormCard } from "../../../ui/form.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import type { FormApi } from "../../../ui/use-form.ts";
import { fieldErrorsOf, useForm } from "../../../ui/use-form.ts";
import { changeSubscriptions } from "./change-subscriptions.ts";

const schema = z.object({
  topics: subscriptionLines().refine((topics) => topics.length > 0, "Enter at least one topic."),
});

export type TopicsForm = FormApi<z.input<typeof schema>, z.output<typeof schema>>;

export function useTopicsForm(): TopicsForm {
  return useForm(schema, { topics: "" }, { unavailable: useMissingGrant("config:write") });
}

export function AddForm({ form }: { form: TopicsForm }): ReactElement {
  const workspace = useWorkspace().name;
  const text = form.values.topics;
  const [outcome, setOutcome] = useState("");
  // The server names an error by its place in the whole list.
  const sent = useRef<readonly string[]>([]);

  const add = useAction(
    async ({ topics }: z.output<typeof schema>) => {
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
      onDone: (words) => {
        form.resetSubmitted();
        setOutcome(words);
        announce(words);
      },
      onError: (error) => {
        const typed = text.split("\n").map((line) => line.trim());
        const fields = fieldErrorsOf(error, (path, detail) => {
          const line = typed.indexOf(sent.current[Number(path.split(".")[1])] ?? "\n") + 1;
          return ["topics", line === 0 ? detail : `Line ${line}: ${detail} Nothing was added.`];
        });
        form.showRefusal(error, fields);
      },
    },
  );

  return (
    <FormCard
      title="Add subscriptions"
      form={form}
      onSubmit={add.run}
      footer={
        <ButtonRow>
          <Button type="submit" variant="primary" unavailable={form.unavailable} isBusy={add.isBusy}>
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
        {...form.field("topics")}
      />
    </FormCard>
  );
}
