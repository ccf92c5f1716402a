import type { Source, SourceTest } from "@respool/contracts";
import { isOtherAddress, sourceInput, sourceType } from "@respool/contracts";
import { type ReactElement, useState } from "react";
import { z } from "zod";
import { request } from "../../../api/request.ts";
import { seenFor, useSeen } from "../../../api/seen.ts";
import { useAction } from "../../../api/use-action.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { DAYS, TIME } from "../../../ui/amount.ts";
import { AmountField } from "../../../ui/amount-field.tsx";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { Disclosure } from "../../../ui/disclosure.tsx";
import { amount, EVEN_IF_INVALID, optionalText, pathName, requiredText } from "../../../ui/field-schemas.ts";
import type { DialogEnds } from "../../../ui/form.tsx";
import { FieldPairs, FormDialog } from "../../../ui/form.tsx";
import { Notice } from "../../../ui/notice.tsx";
import { RadioField } from "../../../ui/radio-field.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { Checkbox } from "../../../ui/toggles.tsx";
import { useForm } from "../../../ui/use-form.ts";
import { ConnectionResult, testConnection } from "./connection-test.tsx";
import { BROKERS } from "./source-words.ts";

const TYPES = { rabbitmq: BROKERS.rabbitmq.name, activemq: BROKERS.activemq.name };

const FOLDED_FIELDS = ["errorHeader", "originHeader", "watchMs", "keepSentDays"];

const { watchMs, keepSentDays } = sourceInput.shape;

const optionalSettings = z.object({
  username: optionalText,
  errorHeader: optionalText,
  originHeader: optionalText,
  watchMs: amount(TIME, watchMs),
  keepSentDays: amount(DAYS, keepSentDays),
});

const NEW_SOURCE = {
  ...{ username: null, errorHeader: null, originHeader: null },
  watchMs: watchMs.parse(undefined),
  keepSentDays: keepSentDays.parse(undefined),
};

/** A saved password is never sent to another address. */
function needsPassword(
  saved: Source | null,
  typed: { url: string; username: string | null; password: string },
): boolean {
  const isKept = Boolean(saved?.hasPassword && typed.username?.trim()) && typed.password === "";
  return isKept && isOtherAddress(saved?.url ?? "", typed.url.trim());
}

function schemaFor(saved: Source | null) {
  return optionalSettings
    .extend({
      name: saved ? z.string() : pathName("Enter a name."),
      type: sourceType,
      url: requiredText("Enter the broker’s URL."),
      queue: requiredText("Enter the dead-letter queue’s name."),
      password: z.string(),
      hasConsent: z.boolean(),
    })
    .refine((typed) => !needsPassword(saved, typed), {
      ...EVEN_IF_INVALID,
      path: ["password"],
      error: "The URL has another scheme, host or port, so type the password again.",
    })
    .transform(({ name, password, hasConsent: _, ...settings }) => ({
      name,
      body: {
        ...settings,
        password: password || (settings.username === null ? null : undefined),
        draining: saved?.draining ?? true,
      },
    }));
}

type Submitted = z.output<ReturnType<typeof schemaFor>>;

/** Without a source, it attaches one. */
export function SourceDialog({
  source: opened,
  onDone,
  onClose,
}: DialogEnds & { source: Source | null }): ReactElement {
  const workspace = useWorkspace().name;
  const [source, guard] = useSeen(
    opened,
    async (before) =>
      before &&
      request("GET /workspaces/{workspace}/sources/{name}", { params: { workspace, name: before.name } }),
  );
  const { name = "", type = "rabbitmq", url = "", queue = "" } = source ?? {};
  const form = useForm(
    schemaFor(source),
    {
      ...z.encode(optionalSettings, source ?? NEW_SOURCE),
      name,
      type,
      url,
      queue,
      password: "",
      hasConsent: false,
    },
    { nameTaken: "There is a source of this name already." },
  );
  const { hasConsent, ...typed } = form.values;
  const [isOpen, setOpen] = useState(false);
  if (!isOpen && FOLDED_FIELDS.some(form.errorAt)) setOpen(true);
  const [tested, setTested] = useState<{ typed: string; result: SourceTest } | null>(null);
  const broker = BROKERS[typed.type];
  const needsConsent = typed.type === "activemq" && source?.type !== "activemq";
  const isNewQueue = typed.url.trim() !== source?.url || typed.queue.trim() !== source.queue;
  const unavailable = needsConsent && !hasConsent ? "Accept the changes that STOMP makes first." : undefined;

  const test = useAction(
    async ({ name, body }: Submitted) =>
      setTested({ typed: JSON.stringify(typed), result: await testConnection(workspace, name, body) }),
    { onError: form.showRefusal },
  );
  const save = useAction(
    ({ name, body }: Submitted) =>
      guard(
        request(
          "PUT /workspaces/{workspace}/sources/{name}",
          { params: { workspace, name }, body, seen: source ? seenFor(body, source) : undefined },
          { headers: source ? {} : { "If-None-Match": "*" } },
        ),
      ),
    {
      onDone: (saved) => onDone(`The source ${saved.name} was ${source ? "saved" : "attached"}.`),
      onError: form.showRefusal,
    },
  );
  const changeBroker = (chosen: typeof type): void => {
    form.set("type", chosen);
    // Clears the URL's error, which was about the other broker's schemes.
    form.set("url", typed.url);
  };
  const field = (key: "url" | "queue" | "username" | "password" | "errorHeader" | "originHeader") => ({
    isCode: true,
    autoComplete: "off",
    ...form.field(key),
  });

  return (
    <FormDialog
      title={source ? `Edit ${source.name}` : "Attach a source"}
      shape="wide"
      confirm={source ? "Save changes" : "Attach and start draining"}
      isBusy={save.isBusy}
      onSubmit={save.run}
      {...{ unavailable, form, onClose }}
    >
      <FieldPairs>
        {!source && (
          <TextField
            label="Name"
            description="Its failures are listed as name/origin."
            autoFocus
            autoComplete="off"
            {...form.field("name")}
          />
        )}
        <RadioField label="Broker" options={TYPES} {...form.field("type")} onChange={changeBroker} />
      </FieldPairs>
      <FieldPairs>
        <TextField
          label="URL"
          description={broker.urlHelp}
          placeholder={broker.url}
          inputMode="url"
          {...field("url")}
        />
        <TextField label="Dead-letter queue" placeholder={broker.queue} {...field("queue")} />
        <TextField label="User name" {...field("username")} />
        {/* Not a password field: a browser would fill it with the operator's own, and that would be saved. */}
        <TextField
          label="Password"
          description="It is never shown again."
          placeholder={
            needsPassword(source, typed)
              ? "Type it again"
              : source?.hasPassword
                ? "Set. Type to replace it"
                : undefined
          }
          {...field("password")}
        />
      </FieldPairs>
      <Disclosure title="Headers, watching and copies" isExpanded={isOpen} onExpandedChange={setOpen}>
        <p>
          The headers of RabbitMQ, ActiveMQ, Spring AMQP, MassTransit and NServiceBus are read without any
          setting.
        </p>
        <FieldPairs>
          <TextField label="Error header" placeholder="None of your own" {...field("errorHeader")} />
          <TextField label="Origin header" placeholder="None of your own" {...field("originHeader")} />
          <AmountField
            label="Watch for"
            description="How long to wait for a replayed message to come back, once a consumer has it."
            scale={TIME}
            {...form.field("watchMs")}
          />
          <AmountField
            label="Keep sent copies for"
            description="Until then a replayed message can be sent again."
            scale={DAYS}
            {...form.field("keepSentDays")}
          />
        </FieldPairs>
      </Disclosure>
      <ButtonRow>
        <Button isBusy={test.isBusy} onPress={() => form.submit(test.run)}>
          Test connection
        </Button>
      </ButtonRow>
      {tested?.typed === JSON.stringify(typed) && <ConnectionResult result={tested.result} />}
      {source?.draining !== false && isNewQueue && (
        <Notice tone="warning">
          <p>
            <b>This empties {typed.queue.trim() || "the dead-letter queue"}.</b> Each message is removed from{" "}
            {broker.name} once it is on Respool’s disk, and from then on it is only here. Failures are kept
            until you replay or discard them.
          </p>
        </Notice>
      )}
      {needsConsent && (
        <Notice tone="warning">
          <p>
            <b>STOMP changes JMS messages in ways that Respool cannot see.</b> A number or boolean property is
            replayed as a string, so a selector on it may no longer match, and JMSXGroupID is lost.
          </p>
          <Checkbox label="I accept these changes to replayed messages" {...form.toggle("hasConsent")} />
        </Notice>
      )}
    </FormDialog>
  );
}
