import type { Source, SourceTest } from "@respool/contracts";
import { type ComponentProps, type ReactElement, useState } from "react";
import { hasCode } from "../../../api/api-error.ts";
import { request } from "../../../api/request.ts";
import { rebased, seenFor, useSeen } from "../../../api/seen.ts";
import { useAction } from "../../../api/use-action.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { TIME } from "../../../ui/amount.ts";
import { AmountField } from "../../../ui/amount-field.tsx";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { Disclosure } from "../../../ui/disclosure.tsx";
import { serverFaults } from "../../../ui/faults.ts";
import { FieldPairs } from "../../../ui/form-card.tsx";
import { type DialogEnds, FormDialog } from "../../../ui/form-dialog.tsx";
import { Notice } from "../../../ui/notice.tsx";
import { RadioField } from "../../../ui/radio-field.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { useSubmission } from "../../../ui/use-submission.ts";
import { ConnectionResult, useConnectionTest } from "./connection-test.tsx";
import { DAYS, draftOf, readDraft, type SourceDraft, type TextKey } from "./source-draft.ts";
import { BROKERS } from "./source-words.ts";
import { StompConsent } from "./stomp-consent.tsx";

const TYPES = { rabbitmq: BROKERS.rabbitmq.name, activemq: BROKERS.activemq.name };

/** Without a source, it attaches one. */
export function SourceDialog({
  source: opened,
  onDone,
  onClose,
}: DialogEnds & { source: Source | null }): ReactElement {
  const workspace = useWorkspace().name;
  const submission = useSubmission();
  const [draft, setDraft] = useState(draftOf(opened));
  const [source, guard] = useSeen(
    opened,
    async (before) =>
      before &&
      request("GET /workspaces/{workspace}/sources/{name}", { params: { workspace, name: before.name } }),
    (now, before) => setDraft((typed) => rebased(typed, draftOf(before), draftOf(now))),
  );
  const [result, setResult] = useState<SourceTest | null>(null);
  const [isOpen, setOpen] = useState(false);
  const { name, body, faults } = readDraft(draft, source);
  const broker = BROKERS[draft.type];
  const [hasConsent, setConsent] = useState(false);
  const needsConsent = draft.type === "activemq" && source?.type !== "activemq";
  const isNewQueue = body.url !== source?.url || body.queue !== source.queue;
  const unavailable = needsConsent && !hasConsent ? "Accept the changes that STOMP makes first." : undefined;

  const onError = (error: Error): void => {
    const taken = hasCode(error, "already-exists") && { name: "There is a source of this name already." };
    submission.check(taken || serverFaults(error, (path, detail) => [path, detail]), error);
  };
  const testConnection = useConnectionTest();
  const test = useAction(() => testConnection(name, body), {
    onDone: (answer) => setResult(answer),
    onError,
  });
  const save = useAction(
    () =>
      guard(
        request(
          "PUT /workspaces/{workspace}/sources/{name}",
          { params: { workspace, name }, body, seen: source ? seenFor(body, source) : undefined },
          { headers: source ? {} : { "If-None-Match": "*" } },
        ),
      ),
    { onDone: () => onDone(`The source ${name} was ${source ? "saved" : "attached"}.`), onError },
  );
  const change = (changed: Partial<SourceDraft>, path: string): void => {
    setDraft({ ...draft, ...changed });
    setResult(null);
    submission.mend(path);
  };
  const field = (key: TextKey): Omit<ComponentProps<typeof TextField>, "label"> => ({
    isCode: key !== "name",
    autoComplete: "off",
    value: draft[key],
    onChange: (text) => change({ [key]: text }, key),
    error: submission.faults[key],
  });

  return (
    <FormDialog
      title={source ? `Edit ${source.name}` : "Attach a source"}
      shape="wide"
      confirm={source ? "Save changes" : "Attach and start draining"}
      isBusy={save.isBusy}
      onSubmit={() => submission.check(faults) && !unavailable && save.run()}
      {...{ unavailable, submission, onClose }}
    >
      <FieldPairs>
        {!source && (
          <TextField
            label="Name"
            description="Its failures are listed as name/origin."
            autoFocus
            {...field("name")}
          />
        )}
        <RadioField
          label="Broker"
          options={TYPES}
          value={draft.type}
          onChange={(type) => change({ type: type === "activemq" ? type : "rabbitmq" }, "url")}
        />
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
            faults.password ? "Type it again" : source?.hasPassword ? "Set. Type to replace it" : undefined
          }
          {...field("password")}
        />
      </FieldPairs>
      <Disclosure
        title="Headers, watching and copies"
        isExpanded={
          isOpen ||
          ["errorHeader", "originHeader", "watchMs", "keepSentDays"].some((path) => submission.faults[path])
        }
        onExpandedChange={setOpen}
      >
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
            value={draft.watch}
            onChange={(watch) => change({ watch }, "watchMs")}
            error={submission.faults.watchMs}
          />
          <AmountField
            label="Keep sent copies for"
            description="Until then a replayed message can be sent again."
            scale={DAYS}
            value={draft.keepSent}
            onChange={(keepSent) => change({ keepSent }, "keepSentDays")}
            error={submission.faults.keepSentDays}
          />
        </FieldPairs>
      </Disclosure>
      <ButtonRow>
        <Button isBusy={test.isBusy} onPress={() => submission.check(faults) && test.run()}>
          Test connection
        </Button>
      </ButtonRow>
      {result && <ConnectionResult result={result} />}
      {body.draining && isNewQueue && (
        <Notice tone="warning">
          <p>
            <b>This empties {body.queue || "the dead-letter queue"}.</b> Each message is removed from{" "}
            {broker.name} once it is on Respool’s disk, and from then on it is only here. Failures are kept
            until you replay or discard them.
          </p>
        </Notice>
      )}
      {needsConsent && <StompConsent isGiven={hasConsent} onChange={setConsent} />}
    </FormDialog>
  );
}
