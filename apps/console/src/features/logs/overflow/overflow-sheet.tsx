import { type OverflowDetail, REASON_LABELS } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { hasCode } from "../../../api/api-error.ts";
import { useLiveQuery } from "../../../api/query.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { EventLogLink } from "../../../shared/event-log-link.tsx";
import { ErrorPart } from "../../../shared/message/error-part.tsx";
import { PayloadTab } from "../../../shared/message/payload-tab.tsx";
import { TimelineTab } from "../../../shared/message/timeline-tab.tsx";
import { useSearchParams } from "../../../shared/route.ts";
import { MessageActions } from "../../../shared/selection/message-actions.tsx";
import type { Order } from "../../../shared/selection/use-selection.ts";
import { Dialog } from "../../../ui/dialog.tsx";
import { formatBytes } from "../../../ui/figures.ts";
import { Notice } from "../../../ui/notice.tsx";
import { Facts, Part } from "../../../ui/panel.tsx";
import { Loaded } from "../../../ui/states.tsx";
import { Tabs } from "../../../ui/tabs.tsx";
import { Time } from "../../../ui/time.tsx";
import { overflowMessageQuery } from "../queries.ts";
import { WHY_WORDS } from "./overflow-words.ts";

function ReasonTab({ message }: { message: OverflowDetail }): ReactElement {
  const { why, failure, causeId, queue, expiresAt } = message;
  const workspace = useWorkspace().name;
  return (
    <>
      <Part title={WHY_WORDS[why].label}>
        <p>
          {WHY_WORDS[why].advice}{" "}
          {causeId && (
            <Link to="/w/$workspace/failed" params={{ workspace }} search={{ cause: causeId }}>
              Open its cause
            </Link>
          )}
        </p>
      </Part>
      {failure && <ErrorPart kind={REASON_LABELS[failure.reason].toLowerCase()} error={failure.error} />}
      <Facts
        facts={[
          queue === null
            ? ["Subscriber", message.subscriber]
            : ["Queue", message.needsQueue ? `${queue} (deleted)` : queue],
          ["Published", <Time key="published" at={message.publishedAt} />],
          ["Expiry", expiresAt ? <Time key="expiry" at={expiresAt} /> : "None"],
          ["Stale", message.stale ? "Yes: a resubmit needs your acknowledgement" : "No"],
          ["Size", formatBytes(message.size)],
          ["Message id", <code key="id">{message.messageId}</code>],
        ]}
      />
      <EventLogLink messageId={message.messageId} />
    </>
  );
}

const PARTS = [
  { id: "reason", label: "Reason" },
  { id: "payload", label: "Payload" },
  { id: "timeline", label: "Timeline" },
] as const;

const GONE =
  "This message is no longer in Overflow. It was resubmitted or discarded, perhaps by someone else.";

export function OverflowSheet({
  id,
  onOrder,
}: {
  id: string;
  onOrder: (order: Order) => void;
}): ReactElement {
  const [search, setSearch] = useSearchParams("logs");
  const reading = useLiveQuery(overflowMessageQuery(useWorkspace().name, id));
  const { data } = reading;
  const isGone = hasCode(reading.error, "not-found");
  const part = (PARTS.find((one) => one.id === search.part) ?? PARTS[0]).id;
  const close = (): Promise<void> => setSearch({ message: undefined, part: undefined });

  const actions = data && (
    <MessageActions
      sending="resubmitted"
      gone={isGone ? GONE : undefined}
      onPress={(verb) => {
        close();
        onOrder({ verb, messages: [data] });
      }}
    />
  );
  return (
    <Dialog title={data?.topic ?? "Message in Overflow"} shape="side" onClose={close} footer={actions}>
      {isGone && !data ? (
        <Notice>{GONE}</Notice>
      ) : (
        <Loaded reading={reading} what="the message">
          {(message) => (
            <>
              <p className="muted">
                Set aside at <Time at={message.at} />
              </p>
              <Tabs
                label="Parts of the message"
                tabs={PARTS}
                selected={part}
                onChange={(next) => setSearch({ part: next }, { replace: true })}
              >
                {part === "reason" && <ReasonTab message={message} />}
                {part === "payload" && (
                  <PayloadTab
                    message={message}
                    body="GET /workspaces/{workspace}/overflow/messages/{id}/body"
                  />
                )}
                {part === "timeline" && <TimelineTab message={message} />}
              </Tabs>
            </>
          )}
        </Loaded>
      )}
    </Dialog>
  );
}
