import type { OverflowFilter, OverflowItem } from "@respool/contracts";
import { PackageOpen, Search } from "lucide-react";
import type { ReactElement } from "react";
import { useCurl } from "../../../api/caller.ts";
import { urlOf } from "../../../api/endpoint.ts";
import { useLiveQuery } from "../../../api/query.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { useReplayBan } from "../../../shared/selection/replay-choices.tsx";
import { clipped, payloadCell, RowActions, SelectPage } from "../../../shared/selection/row-actions.tsx";
import styles from "../../../shared/selection/selection.module.css";
import { SelectionTray } from "../../../shared/selection/selection-tray.tsx";
import type { Selection } from "../../../shared/selection/use-selection.ts";
import { Button } from "../../../ui/button.tsx";
import { OpenLink } from "../../../ui/open-link.tsx";
import { Pager } from "../../../ui/pager.tsx";
import { Panel } from "../../../ui/panel.tsx";
import { SharedReasons } from "../../../ui/reasons.tsx";
import { EmptyState, Loaded } from "../../../ui/states.tsx";
import { type Column, Table } from "../../../ui/table.tsx";
import { Time, useTimeText } from "../../../ui/time.tsx";
import { overflowPageQuery } from "../queries.ts";
import { WHY_WORDS } from "./overflow-words.ts";

function NoOverflow({ filter, isLaterPage }: { filter: OverflowFilter; isLaterPage: boolean }): ReactElement {
  const { name: workspace, stats, overflow } = useWorkspace();
  const [, setSearch] = useSearchParams("logs");
  const curl = useCurl();
  if (isLaterPage) return <EmptyState title="No message is left on this page" />;
  if (stats.overflow > 0 && (filter.queue ?? filter.why) !== undefined) {
    const showAll = (
      <Button onPress={() => setSearch({ queue: undefined, why: undefined })}>Show all of Overflow</Button>
    );
    return <EmptyState icon={Search} title="No message matches these filters" action={showAll} />;
  }
  if (!overflow.enabled) return <EmptyState icon={PackageOpen} title="Nothing is set aside" />;
  const commands = [
    `Q="${urlOf("GET /workspaces/{workspace}/queues/{name}", { params: { workspace, name: "overflow-trial" } })}"`,
    `${curl} "$Q" -X PUT -d '{"maxMessages":1,"whenFull":"overflow"}'`,
    `for n in 1 2; do ${curl} "$Q/messages" -d $n; done`,
  ];
  return (
    <EmptyState icon={PackageOpen} tone="good" title="Nothing is set aside" command={commands.join("\n")}>
      A message comes here when it would otherwise be dropped, as when its queue is full. To see one, send two
      messages to a queue that holds one:
    </EmptyState>
  );
}

function Actions({ item, selection }: { item: OverflowItem; selection: Selection }): ReactElement {
  const name = `${item.topic}, set aside at ${useTimeText()(item.at)}`;
  return (
    <>
      <OpenLink
        from="/w/$workspace/logs"
        search={(now) => ({ ...now, message: item.id, part: undefined })}
        aria-label={`Open ${name}`}
      />
      <RowActions message={item} name={name} selection={selection} />
    </>
  );
}

export function OverflowList({
  filter,
  selection,
}: {
  filter: OverflowFilter;
  selection: Selection;
}): ReactElement {
  const [{ cursor }, setSearch] = useSearchParams("logs");
  const reading = useLiveQuery(overflowPageQuery(useWorkspace().name, filter, cursor));
  const replayBan = useReplayBan("resubmitted");
  const rows = reading.data?.items ?? [];

  const columns: Column<OverflowItem>[] = [
    { header: "Set aside at", cell: ({ at }) => <Time at={at} /> },
    { header: "Topic", isRowHeader: true, cell: ({ topic }) => clipped(<code>{topic}</code>) },
    {
      header: "Queue and reason",
      cell: ({ queue, subscriber, why }) => clipped(`${queue ?? subscriber} · ${WHY_WORDS[why].label}`),
    },
    { header: "Payload", kind: "fill", cell: payloadCell },
    { header: "Actions", kind: "actions", cell: (item) => <Actions item={item} selection={selection} /> },
  ];
  return (
    <Panel title="Messages, newest first" tools={<SelectPage rows={rows} selection={selection} />} isFlush>
      <SharedReasons
        reasons={[rows.length > 0 ? replayBan : undefined]}
        at="start"
        className={styles.reasons}
      >
        <SelectionTray selection={selection} rows={rows} />
        <Loaded reading={reading} what="the messages">
          {({ items, nextCursor }) => (
            <>
              <Table
                label="Messages"
                view={JSON.stringify([filter, cursor, reading.isPrevious])}
                columns={columns}
                items={items}
                keyOf={({ id }) => id}
                isSelected={({ id }) => selection.selected.has(id)}
                dismissed={selection.dismissed}
                empty={<NoOverflow filter={filter} isLaterPage={cursor !== undefined} />}
              />
              <Pager
                cursor={cursor}
                nextCursor={nextCursor}
                onChange={(next) => setSearch({ cursor: next })}
              />
            </>
          )}
        </Loaded>
      </SharedReasons>
    </Panel>
  );
}
