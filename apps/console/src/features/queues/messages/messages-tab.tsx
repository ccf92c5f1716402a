import { LIMITS, type Queue } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { useCurl } from "../../../api/caller.ts";
import { urlOf } from "../../../api/endpoint.ts";
import { useLiveQuery } from "../../../api/query.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { Button } from "../../../ui/button.tsx";
import { Pager } from "../../../ui/pager.tsx";
import { Panel } from "../../../ui/panel.tsx";
import { SharedReasons } from "../../../ui/reasons.tsx";
import { EmptyState, Loaded } from "../../../ui/states.tsx";
import { Dismissible } from "../dismissible.tsx";
import { messagesQuery } from "../queries.ts";
import styles from "../queues.module.css";
import { SelectionBar } from "../selection-bar.tsx";
import { FirstInLine } from "./first-in-line.tsx";
import { MessageSheet } from "./message-sheet.tsx";
import { IN_FLIGHT, MessageTable } from "./message-table.tsx";
import { type Moving, useMoving } from "./use-moving.ts";

function NoMessages({ queue: { name, type, subscriptions } }: { queue: Queue }): ReactElement {
  const workspace = useWorkspace().name;
  const [{ cursor }] = useSearchParams("queues/$name");
  const curl = useCurl();
  if (cursor !== undefined) return <EmptyState title="No message is left on this page" />;
  const topic = subscriptions[0]?.replace(/[*>](?=\/|$)/g, "test");
  const target = type === "queue" ? { queue: name } : { topic };
  const json = JSON.stringify({ messages: [{ ...target, body: "hello" }] }).replaceAll("'", "\\u0027");
  const url = urlOf("POST /workspaces/{workspace}/messages", { params: { workspace } }).replaceAll(
    "'",
    "%27",
  );
  if (type !== "queue" && topic === undefined) {
    return (
      <EmptyState title="Nothing is waiting">It takes no messages until it has a subscription.</EmptyState>
    );
  }
  return (
    <EmptyState title="Nothing is waiting" command={`${curl} --json '${json}' '${url}'`}>
      Send a message with the Publish tab, or a shell:
    </EmptyState>
  );
}

function MoveReport({
  queue,
  moving: { report, showReport },
}: {
  queue: Queue;
  moving: Moving;
}): ReactElement | null {
  const params = { workspace: useWorkspace().name };
  if (!report) return null;
  return (
    <Dismissible tone={report.tone} onDismiss={() => showReport(null)}>
      <p>
        {report.text}{" "}
        {report.movedIds.size > 0 && (
          <Link to="/w/$workspace/failed" params={params} search={{ queue: queue.name }}>
            Show its failures
          </Link>
        )}
      </p>
    </Dismissible>
  );
}

export function MessagesTab({ queue }: { queue: Queue }): ReactElement {
  const [{ cursor, message }, setSearch] = useSearchParams("queues/$name");
  const reading = useLiveQuery(messagesQuery(useWorkspace().name, queue.name, cursor));
  const moving = useMoving(queue.name);
  const { selected, select } = moving;
  const missingGrant = useMissingGrant("durability:write");
  const rows = reading.data?.items ?? [];
  const hasRows = rows.length > 0;
  const ids = rows.map(({ id }) => id);
  const noneSelected = !missingGrant && selected.length === 0 ? "None selected." : undefined;
  const hasInFlight = !missingGrant && rows.some(({ state }) => state === "in-flight");

  return (
    <SharedReasons reasons={[hasRows ? missingGrant : undefined]} at="start">
      {queue.inOrder && <FirstInLine queue={queue} showReport={moving.showReport} />}
      <Panel title="Messages, in delivery order" subtitle="Looking changes nothing." isFlush>
        <SharedReasons reasons={[hasInFlight ? IN_FLIGHT : undefined]} className={styles.foot}>
          <SelectionBar
            hasRows={hasRows}
            count={selected.length}
            limit={LIMITS.selection}
            whyNot={noneSelected}
            isPageSelected={ids.length > 0 && ids.every((id) => selected.includes(id))}
            onSelectPage={(isSelected) => select(ids, isSelected)}
            onClear={() => select(selected, false)}
            result={<MoveReport {...{ queue, moving }} />}
          >
            <Button
              unavailable={missingGrant ?? noneSelected}
              isBusy={moving.isBusy}
              onPress={() => moving.move(selected)}
            >
              Move to Failed messages
            </Button>
          </SelectionBar>
          <Loaded reading={reading} what="the messages">
            {(page) => (
              <>
                <MessageTable {...{ queue, page, moving }} empty={<NoMessages queue={queue} />} />
                <Pager
                  cursor={cursor}
                  nextCursor={page.nextCursor}
                  onChange={(next) => setSearch({ cursor: next })}
                />
              </>
            )}
          </Loaded>
        </SharedReasons>
      </Panel>
      {message && reading.data && (
        <MessageSheet
          key={message}
          message={rows.find(({ id }) => id === message)}
          onClose={() => setSearch({ message: undefined })}
        />
      )}
    </SharedReasons>
  );
}
