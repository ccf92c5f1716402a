import { type FailureDetail, REASON_LABELS } from "@respool/contracts";
import { lazy, type ReactElement, Suspense, useState } from "react";
import { hasCode } from "../../../api/api-error.ts";
import { useLiveQuery } from "../../../api/query.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { EventLogLink } from "../../../shared/event-log-link.tsx";
import { ErrorPart } from "../../../shared/message/error-part.tsx";
import { Body, PayloadTab } from "../../../shared/message/payload-tab.tsx";
import { type Step, Steps } from "../../../shared/message/steps.tsx";
import { TimelineTab } from "../../../shared/message/timeline-tab.tsx";
import { useSearchParams } from "../../../shared/route.ts";
import { MessageActions } from "../../../shared/selection/message-actions.tsx";
import type { Order } from "../../../shared/selection/use-selection.ts";
import { CodeBlock } from "../../../ui/code-block.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { formatBytes } from "../../../ui/figures.ts";
import { Notice } from "../../../ui/notice.tsx";
import { Facts, Part } from "../../../ui/panel.tsx";
import { Loaded } from "../../../ui/states.tsx";
import { Tabs } from "../../../ui/tabs.tsx";
import { Time } from "../../../ui/time.tsx";
import { KindLabel } from "../labels.tsx";
import { failureQuery } from "../queries.ts";

function ErrorTab({ failure }: { failure: FailureDetail }): ReactElement {
  return (
    <>
      <ErrorPart kind={failure.errorClass} error={failure.error} />
      <Facts
        facts={[
          ["Reason", REASON_LABELS[failure.reason]],
          ["Published", <Time key="published" at={failure.publishedAt} />],
          ["Expiry", failure.expiresAt ? <Time key="expiry" at={failure.expiresAt} /> : "None"],
          ["Stale", failure.stale ? "Yes: a replay needs your acknowledgement" : "No"],
          ["Size", formatBytes(failure.size)],
          ["Message id", <code key="id">{failure.messageId}</code>],
        ]}
      />
    </>
  );
}

function entryOf({ topic, trace }: FailureDetail): Step[] {
  if (trace.sentByName) return [{ title: "Sent to the queue by name", code: topic }];
  const subscription: Step =
    trace.subscription === null
      ? { title: "Subscription", aside: "None matches any more" }
      : { title: "Subscription", aside: "As it is now", code: trace.subscription };
  return [{ title: "Topic", code: topic }, subscription];
}

function TraceTab({ failure }: { failure: FailureDetail }): ReactElement {
  const { queue, queueGone, trace, traceparent } = failure;
  const steps: Step[] = [
    ...entryOf(failure),
    { title: "Queue", code: queue, aside: queueGone ? "Deleted since" : undefined },
    {
      title: trace.output === null ? "Consumers" : "Output",
      code: trace.output ?? undefined,
      aside: "Not delivered",
      isFault: true,
    },
  ];
  return (
    <>
      <Steps label="The message’s path" steps={steps} />
      <EventLogLink messageId={failure.messageId} />
      <Part title="traceparent">
        {traceparent ? (
          <CodeBlock label="traceparent">{traceparent}</CodeBlock>
        ) : (
          <p>The publisher sent none.</p>
        )}
      </Part>
    </>
  );
}

const EditDialog = lazy(async () => ({ default: (await import("./edit-dialog.tsx")).EditDialog }));

const TABS = [
  { id: "error", label: "Error" },
  { id: "payload", label: "Payload" },
  { id: "timeline", label: "Timeline" },
  { id: "trace", label: "Trace" },
] as const;

const GONE = "This message is no longer failed. It was replayed or discarded, perhaps by someone else.";

interface Props {
  id: string;
  onOrder: (order: Order) => void;
  onEdited: () => void;
}

export function MessageSheet({ id, onOrder, onEdited }: Props): ReactElement {
  const [search, setSearch] = useSearchParams("failed");
  const reading = useLiveQuery(failureQuery(useWorkspace().name, id));
  const [isEditing, setIsEditing] = useState(false);

  const isGone = hasCode(reading.error, "not-found");
  const tab = (TABS.find((one) => one.id === search.tab) ?? TABS[0]).id;
  const close = (): Promise<void> => setSearch({ message: undefined, tab: undefined });
  const order = async (verb: Order["verb"], failure: FailureDetail): Promise<void> => {
    await close();
    onOrder({ verb, messages: [failure] });
  };

  const { data } = reading;
  const actions = data && (
    <MessageActions
      sending="replayed"
      gone={isGone ? GONE : undefined}
      onPress={(verb) => order(verb, data)}
      onEdit={() => setIsEditing(true)}
    />
  );

  return (
    <Dialog title={data?.topic ?? "Failed message"} shape="side" onClose={close} footer={actions}>
      {isGone && !data ? (
        <Notice>{GONE}</Notice>
      ) : (
        <Loaded reading={reading} what="the message">
          {(failure) => (
            <>
              <p className="muted">
                Failed at <Time at={failure.failedAt} /> in {failure.queue} ·{" "}
                <KindLabel kind={failure.kind} />
              </p>
              <Tabs
                label="Parts of the message"
                tabs={TABS}
                selected={tab}
                onChange={(next) => setSearch({ tab: next }, { replace: true })}
              >
                {tab === "error" && <ErrorTab failure={failure} />}
                {tab === "payload" && (
                  <PayloadTab message={failure} body="GET /workspaces/{workspace}/failures/{id}/body" />
                )}
                {tab === "timeline" && <TimelineTab message={failure} />}
                {tab === "timeline" && failure.originalSize !== null && (
                  <Part title="The original payload">
                    <Body
                      message={{ ...failure, size: failure.originalSize }}
                      body="GET /workspaces/{workspace}/failures/{id}/original"
                    />
                  </Part>
                )}
                {tab === "trace" && <TraceTab failure={failure} />}
              </Tabs>
            </>
          )}
        </Loaded>
      )}
      {isEditing && data && (
        <Suspense>
          <EditDialog
            failure={data}
            isGone={isGone}
            onCancel={() => setIsEditing(false)}
            onFinish={() => {
              onEdited();
              return close();
            }}
          />
        </Suspense>
      )}
    </Dialog>
  );
}
