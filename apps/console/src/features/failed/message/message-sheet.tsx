import type { FailureDetail } from "@respool/contracts";
import { lazy, type ReactElement, Suspense, useState } from "react";
import { hasCode } from "../../../api/api-error.ts";
import { useLiveQuery } from "../../../api/query.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { Body, PayloadTab } from "../../../shared/message/payload-tab.tsx";
import { TimelineTab } from "../../../shared/message/timeline-tab.tsx";
import { useSearchParams } from "../../../shared/route.ts";
import { MessageActions } from "../../../shared/selection/message-actions.tsx";
import type { Order } from "../../../shared/selection/use-selection.ts";
import { Dialog } from "../../../ui/dialog.tsx";
import { Notice } from "../../../ui/notice.tsx";
import { Part } from "../../../ui/panel.tsx";
import { Loaded } from "../../../ui/states.tsx";
import { Tabs } from "../../../ui/tabs.tsx";
import { Time } from "../../../ui/time.tsx";
import { KindLabel } from "../labels.tsx";
import { failureQuery } from "../queries.ts";
import { ErrorTab } from "./error-tab.tsx";
import { TraceTab } from "./trace-tab.tsx";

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
