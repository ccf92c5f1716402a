import { ListFilter } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useAction } from "../../../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { announce } from "../../../ui/announce.ts";
import { Button } from "../../../ui/button.tsx";
import { counted } from "../../../ui/figures.ts";
import { ErrorNotice } from "../../../ui/notice.tsx";
import { Pager } from "../../../ui/pager.tsx";
import { Panel } from "../../../ui/panel.tsx";
import { EmptyState } from "../../../ui/states.tsx";
import styles from "../replay.module.css";
import { changeSubscriptions } from "./change-subscriptions.ts";

const PAGE_SIZE = 50;

export function SubscriptionList({ all }: { all: readonly string[] }): ReactElement {
  const [{ cursor }, setSearch] = useSearchParams("replay");
  const workspace = useWorkspace().name;
  const unavailable = useMissingGrant("config:write");
  const [removed, setRemoved] = useState<string | null>(null);
  const remove = useAction(
    (topic: string) => changeSubscriptions(workspace, (current) => current.filter((one) => one !== topic)),
    {
      onDone: (_, topic) => {
        setRemoved(topic);
        announce(`Removed ${topic}.`);
      },
    },
  );
  const undo = useAction(
    (topic: string) => changeSubscriptions(workspace, (current) => [...current, topic]),
    {
      onDone: (_, topic) => announce(`Put ${topic} back.`),
    },
  );
  const isBusy = remove.isBusy || undo.isBusy;
  const start = all[Number(cursor)] === undefined ? 0 : Number(cursor);
  const end = start + PAGE_SIZE;

  return (
    <Panel title={all.length === 0 ? "Subscriptions" : counted(all.length, "subscription")} isFlush>
      <div className={styles.subscriptions}>
        <ErrorNotice error={remove.error ?? undo.error} />
        {all.length === 0 ? (
          <EmptyState icon={ListFilter} title="No subscriptions yet">
            Add the topics that are worth keeping, and the log’s space goes further.
          </EmptyState>
        ) : (
          <ul aria-label="Subscriptions">
            {all.slice(start, end).map((topic) => (
              <li key={topic} data-row>
                <code>{topic}</code>
                {topic.startsWith("!") && <span className={styles.excludes}>Excludes</span>}
                <Button
                  size="small"
                  aria-label={`Remove ${topic}`}
                  {...{ unavailable, isBusy }}
                  onPress={() => remove.run(topic)}
                >
                  Remove
                </Button>
              </li>
            ))}
          </ul>
        )}
        {removed !== null && !all.includes(removed) && (
          <p className="muted">
            <span>
              Removed <code>{removed}</code>
            </span>
            <Button size="small" isBusy={isBusy} onPress={() => undo.run(removed)}>
              Undo
            </Button>
          </p>
        )}
      </div>
      <Pager
        cursor={start === 0 ? undefined : cursor}
        nextCursor={end < all.length ? String(end) : null}
        onChange={(next) => setSearch({ cursor: next })}
      />
    </Panel>
  );
}
