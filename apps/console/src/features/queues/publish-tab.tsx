import type { BatchMessage, Published, Queue } from "@respool/contracts";
import { durationMs } from "@respool/contracts";
import type { ReactElement } from "react";
import { useState } from "react";
import { z } from "zod";
import { request } from "../../api/request.ts";
import { useAction } from "../../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../../api/workspace.ts";
import { EventLogLink } from "../../shared/event-log-link.tsx";
import { timeOr, toAmount } from "../../ui/amount.ts";
import { AmountField } from "../../ui/amount-field.tsx";
import { announce } from "../../ui/announce.ts";
import { Button, ButtonRow } from "../../ui/button.tsx";
import { amount, optionalText, requiredText } from "../../ui/field-schemas.ts";
import { counted } from "../../ui/figures.ts";
import { FieldPairs, FormCard } from "../../ui/form.tsx";
import { Notice, reveal } from "../../ui/notice.tsx";
import { RadioField } from "../../ui/radio-field.tsx";
import { TextField } from "../../ui/text-field.tsx";
import { Time } from "../../ui/time.tsx";
import type { FormApi } from "../../ui/use-form.ts";
import { fieldErrorsOf, useForm } from "../../ui/use-form.ts";
import type { HeaderRow } from "./rows-field.tsx";
import { HeadersField } from "./rows-field.tsx";

const TTL = timeOr("None");

const headers = z.custom<readonly HeaderRow[]>().transform((rows, context) => {
  const byName = new Map<string, string[]>();
  for (const [row, { name: typed, value }] of rows.entries()) {
    const name = typed.trim();
    if (name !== "") byName.set(name, [...(byName.get(name) ?? []), value]);
    else if (value !== "") context.addIssue({ code: "custom", path: [row], message: "Enter a name." });
  }
  return Object.fromEntries(byName);
});

const content = z.object({
  body: z.string(),
  contentType: optionalText,
  headers,
  ttlMs: amount(TTL, durationMs),
  partitionKey: z.string().transform((typed) => typed.trim() || undefined),
});

const schema = z.discriminatedUnion("target", [
  content.extend({ target: z.literal("queue"), topic: z.string() }),
  content.extend({ target: z.literal("topic"), topic: requiredText("Enter a topic.") }),
]);

type PublishForm = FormApi<z.input<typeof schema>, z.output<typeof schema>>;

export function usePublishForm({ type }: Queue): PublishForm {
  const message = { topic: "", body: "", contentType: "application/json", headers: [], partitionKey: "" };
  return useForm(
    schema,
    { ...message, target: type === "queue" ? "queue" : "topic", ttlMs: toAmount(0, TTL) },
    { unavailable: useMissingGrant("messages:publish") },
  );
}

function outcomeText({ queues }: Published, { topic, queue }: BatchMessage): string {
  if (queues === 0) return `Published to ${topic ?? queue}, but it entered no queue.`;
  return topic
    ? `Published to ${topic}, and it entered ${counted(queues, "queue")}.`
    : `Published to ${queue}.`;
}

export function PublishTab({ queue, form }: { queue: Queue; form: PublishForm }): ReactElement {
  const isEndpoint = queue.type === "topic-endpoint";
  const params = { workspace: useWorkspace().name };
  const { unavailable } = form;
  const [last, setLast] = useState<(Published & { text: string; at: number }) | null>(null);

  const publish = useAction(
    (message: BatchMessage) =>
      request("POST /workspaces/{workspace}/messages", { params, body: { messages: [message] } }),
    {
      onDone({ items: [published] }, message) {
        if (!published) return;
        const text = outcomeText(published, message);
        setLast({ ...published, text, at: Date.now() });
        announce(text);
      },
      onError(error) {
        setLast(null);
        form.showRefusal(
          error,
          fieldErrorsOf(error, (path, message) => [path.replace("messages.0.", ""), message]),
        );
      },
    },
  );

  return (
    <FormCard
      title="Publish a message"
      subtitle="It is a real message, stored and delivered like any other."
      form={form}
      onSubmit={({ target, topic, ...message }) =>
        publish.run({ ...message, ...(target === "topic" ? { topic } : { queue: queue.name }) })
      }
      footer={
        <>
          <ButtonRow>
            <Button type="submit" variant="primary" isBusy={publish.isBusy} unavailable={unavailable}>
              Publish
            </Button>
          </ButtonRow>
          {last && (
            <div ref={reveal}>
              <Notice tone={last.queues > 0 ? "good" : "warning"}>
                <p>
                  <b>{last.text}</b> Message <code>{last.id}</code>, at <Time at={last.at} />.
                </p>
                <EventLogLink messageId={last.id} />
              </Notice>
            </div>
          )}
        </>
      }
    >
      {!isEndpoint && (
        <RadioField
          label="Send to"
          options={{ queue: "This queue", topic: "A topic" }}
          {...form.field("target")}
        />
      )}
      {form.values.target === "topic" && (
        <TextField
          label="Topic"
          description={`${isEndpoint ? "A topic endpoint cannot be sent to by name. " : ""}Every queue that subscribes to the topic gets the message.`}
          isCode
          {...form.field("topic")}
        />
      )}
      <TextField
        label="Body"
        description="Sent as typed, in UTF-8."
        isCode
        rows={7}
        {...form.field("body")}
      />
      <FieldPairs>
        <TextField label="Content type" placeholder="None" isCode {...form.field("contentType")} />
        <AmountField
          label="TTL"
          description="Without one, the queue’s default applies."
          scale={TTL}
          {...form.field("ttlMs")}
        />
        <TextField
          label="Partition key"
          description="With partitions, those of one key keep their order."
          placeholder="None"
          isCode
          {...form.field("partitionKey")}
        />
      </FieldPairs>
      <HeadersField
        help="They travel with the message. A name may repeat."
        {...form.field("headers")}
        errorOf={(row) => form.errorAt(`headers.${row}`)}
        unavailable={unavailable}
      />
    </FormCard>
  );
}
