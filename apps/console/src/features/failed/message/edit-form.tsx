import { type FailureDetail, LIMITS } from "@respool/contracts";
import { type ReactElement, useState } from "react";
import { z } from "zod";
import { hasCode } from "../../../api/api-error.ts";
import { request } from "../../../api/request.ts";
import { useAction } from "../../../api/use-action.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import {
  needsAcknowledgement,
  needsTarget,
  StaleChoice,
  TargetChoice,
  useReplayBan,
} from "../../../shared/selection/replay-choices.tsx";
import { reportOf } from "../../../shared/selection/selection-words.ts";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { formatBytes } from "../../../ui/figures.ts";
import { ErrorNotice, Notice } from "../../../ui/notice.tsx";
import { Part } from "../../../ui/panel.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { type FormApi, useForm } from "../../../ui/use-form.ts";
import { fromDraft, jsonFault, toDraft } from "./editable-text.ts";
import { PayloadDiff } from "./payload-diff.tsx";
import type { Base } from "./use-edit-base.ts";

const GONE =
  "Someone replayed or discarded this message meanwhile, so it cannot be sent from here. Your draft stays until you close this.";

const schema = z.object({
  /** Null while the payload is unchanged. */
  draft: z.string().nullable(),
  toQueue: z.string().optional(),
  deliverStale: z.boolean(),
});
type Edit = z.output<typeof schema>;

export function useEditForm(failure: FailureDetail): FormApi<Edit, Edit> {
  // The target must not change by itself when the message fails again elsewhere.
  const [toQueue] = useState(failure.queueGone ? undefined : failure.queue);
  return useForm(schema, { draft: null, toQueue, deliverStale: false });
}

interface Props {
  failure: FailureDetail;
  isGone: boolean;
  base: Base;
  form: FormApi<Edit, Edit>;
  onReadAgain: () => void;
  onCancel: () => void;
  onSent: (result: string) => void;
}

function takeFocus(element: HTMLElement | null): void {
  element?.focus();
}

function sizeFault(draft: string): string | undefined {
  if (draft === "") return "The payload must not be empty.";
  return new Blob([draft]).size > LIMITS.editBytes
    ? `An edited payload can be up to ${formatBytes(LIMITS.editBytes)}.`
    : undefined;
}

export function EditForm(props: Props): ReactElement {
  const { failure, isGone, base, form, onReadAgain, onCancel, onSent } = props;
  const { draft, toQueue, deliverStale } = form.values;
  const params = { workspace: useWorkspace().name, id: failure.id };
  const replayBan = useReplayBan("replayed");
  const [isReviewing, setIsReviewing] = useState(false);
  const [wasRefusedAsStale, setWasRefusedAsStale] = useState(false);

  const send = useAction(
    async (): Promise<string> => {
      if (draft !== null) {
        const body = {
          body: fromDraft(draft, base.text ?? ""),
          revision: base.revision,
          deliverStale,
          toQueue,
        };
        await request("POST /workspaces/{workspace}/failures/{id}/edit", { params, body });
        return `The edited message is in the queue ${toQueue}. If it fails again, its timeline has the original.`;
      }
      const body = { ids: [failure.id], deliverStale, toQueue };
      const result = await request("POST /workspaces/{workspace}/failures/replay", { params, body });
      if (result.skipped[0]?.code === "stale") setWasRefusedAsStale(true);
      if (result.done === 0) throw new Error(reportOf("replayed", result));
      return `The message is in the queue ${toQueue}, unchanged.`;
    },
    {
      onDone: onSent,
      onError: (error) => hasCode(error, "needs-acknowledgement") && setWasRefusedAsStale(true),
    },
  );

  const before = toDraft(base.text ?? "");
  const showsDiff = isReviewing && draft !== null;
  const isNextReview = draft !== null && !isReviewing;
  const brokenJson = showsDiff && jsonFault(before) === null ? jsonFault(draft) : null;
  const hasLeft = isGone && !send.isBusy;
  const hasChanged = failure.revision !== base.revision && !isGone && !send.isBusy;
  const isStale = failure.stale || wasRefusedAsStale;
  const whyNotSent = [
    hasLeft ? "It is no longer failed." : replayBan,
    hasChanged ? "First compare with the message as it is now." : undefined,
    toQueue === undefined ? needsTarget("replayed") : undefined,
    isStale && !deliverStale ? needsAcknowledgement("replayed") : undefined,
  ].find(Boolean);
  const unavailable = isNextReview ? sizeFault(draft) : whyNotSent;
  const sendLabel = draft === null ? "Replay unchanged" : "Replay with these changes";
  const isExplained = hasCode(
    send.error,
    "not-found",
    "changed-meanwhile",
    "needs-acknowledgement",
    "unauthenticated",
  );
  return (
    <>
      {base.text === null && <Notice>{base.why}</Notice>}
      {showsDiff && (
        <div ref={takeFocus} tabIndex={-1}>
          <Part title="What changes">
            <PayloadDiff before={before} after={draft} />
          </Part>
        </div>
      )}
      {base.text !== null && !showsDiff && (
        <TextField
          label="Payload"
          description="Only what you change is changed. Other queues and the replay log keep the original."
          rows={10}
          isCode
          autoFocus
          value={draft ?? before}
          onChange={(text) => {
            setIsReviewing(false);
            form.field("draft").onChange(text === before ? null : text);
          }}
        />
      )}
      {brokenJson && (
        <Notice tone="warning" role="alert">
          <p>
            <b>This was valid JSON, and no longer is.</b> {brokenJson}
          </p>
        </Notice>
      )}
      <TargetChoice verb="replayed" {...form.field("toQueue")} />
      {(isStale || deliverStale) && <StaleChoice {...form.field("deliverStale")} />}
      {hasLeft && (
        <Notice tone="warning" role="alert">
          {GONE}
        </Notice>
      )}
      {hasChanged && (
        <Notice tone="warning" role="alert">
          <p>
            This message was replayed meanwhile and has failed again, perhaps with another payload. Your draft
            is kept.
          </p>
          <Button
            size="small"
            onPress={() => {
              onReadAgain();
              setIsReviewing(true);
            }}
          >
            Compare with it as it is now
          </Button>
        </Notice>
      )}
      <ErrorNotice error={isExplained ? null : send.error} />
      <ButtonRow align="end" reasons={[unavailable]}>
        <Button onPress={showsDiff ? () => setIsReviewing(false) : onCancel}>
          {showsDiff ? "Back to the text" : "Cancel"}
        </Button>
        {/* Two buttons, so that a key pressed twice cannot skip the diff. */}
        {isNextReview ? (
          <Button
            key="review"
            variant="primary"
            unavailable={unavailable}
            onPress={() => setIsReviewing(true)}
          >
            Review the changes
          </Button>
        ) : (
          <Button
            key="send"
            variant="primary"
            unavailable={unavailable}
            isBusy={send.isBusy}
            onPress={() => send.run()}
          >
            {sendLabel}
          </Button>
        )}
      </ButtonRow>
    </>
  );
}
