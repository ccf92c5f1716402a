import type { Queue } from "@respool/contracts";
import { type ReactElement, useState } from "react";
import { request } from "../../../api/request.ts";
import { useAction } from "../../../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { announce } from "../../../ui/announce.ts";
import { Button } from "../../../ui/button.tsx";
import { counted } from "../../../ui/figures.ts";
import { ErrorNotice } from "../../../ui/notice.tsx";
import { Pager } from "../../../ui/pager.tsx";
import { Panel } from "../../../ui/panel.tsx";
import { SharedReasons } from "../../../ui/reasons.tsx";
import { EmptyState } from "../../../ui/states.tsx";
import shared from "../queues.module.css";
import styles from "./subscriptions.module.css";

const PAGE_ROWS = 50;

/** The function gives how many subscriptions the queue has gained. */
export function useChangeSubscriptions(
  name: string,
): (change: (saved: string[]) => string[]) => Promise<number> {
  const params = { workspace: useWorkspace().name, name };
  return async (change) => {
    // The list is saved whole: the one on a paused screen would undo what others have changed since.
    const { subscriptions: saved } = await request("GET /workspaces/{workspace}/queues/{name}", { params });
    const subscriptions = [...new Set(change(saved))];
    await request("PATCH /workspaces/{workspace}/queues/{name}", {
      params,
      body: { subscriptions },
      seen: { subscriptions: saved },
    });
    return subscriptions.length - saved.length;
  };
}

export function SubscriptionList({ queue: { name, type, subscriptions } }: { queue: Queue }): ReactElement {
  const [{ cursor }, setSearch] = useSearchParams("queues/$name");
  const unavailable = useMissingGrant("config:write");
  const change = useChangeSubscriptions(name);
  const [removed, setRemoved] = useState<string | null>(null);
  const remove = useAction((topic: string) => change((saved) => saved.filter((one) => one !== topic)), {
    onDone(_, topic) {
      setRemoved(topic);
      announce(`Removed ${topic}.`);
    },
  });
  const undo = useAction((topic: string) => change((saved) => [...saved, topic]), {
    onDone(_, topic) {
      setRemoved(null);
      announce(`${topic} is back.`);
    },
  });

  const start = Number(cursor) > 0 && Number(cursor) < subscriptions.length ? Number(cursor) : 0;
  const end = start + PAGE_ROWS;
  const error = remove.error ?? undo.error;
  return (
    <Panel
      title={subscriptions.length === 0 ? "Subscriptions" : counted(subscriptions.length, "subscription")}
      subtitle="A change affects later messages. Those that wait stay."
      isFlush
    >
      <SharedReasons reasons={[subscriptions.length > 0 ? unavailable : undefined]} className={shared.foot}>
        {subscriptions.length === 0 ? (
          <div className={styles.list}>
            <EmptyState title="No subscription">
              {type === "queue"
                ? "It takes only messages sent to it by name."
                : "It takes no messages until it has one."}
            </EmptyState>
          </div>
        ) : (
          <ul aria-label="Subscriptions" className={styles.list}>
            {subscriptions.slice(start, end).map((topic) => (
              <li key={topic} data-row>
                <p>
                  <code>{topic}</code> {topic.startsWith("!") && <span className="muted">excludes</span>}
                </p>
                <Button
                  size="small"
                  aria-label={`Remove ${topic}`}
                  unavailable={unavailable}
                  isBusy={remove.isBusy}
                  onPress={() => remove.run(topic)}
                >
                  Remove
                </Button>
              </li>
            ))}
          </ul>
        )}
        <Pager
          cursor={start > 0 ? cursor : undefined}
          nextCursor={end < subscriptions.length ? String(end) : null}
          onChange={(next) => setSearch({ cursor: next })}
        />
      </SharedReasons>
      {removed !== null && !subscriptions.includes(removed) && (
        <div className={styles.removed}>
          <p data-result tabIndex={-1}>
            Removed <code>{removed}</code>
          </p>
          <Button size="small" isBusy={undo.isBusy} onPress={() => undo.run(removed)}>
            Put it back
          </Button>
        </div>
      )}
      {error && (
        <div className={shared.foot}>
          <ErrorNotice error={error} />
        </div>
      )}
    </Panel>
  );
}
