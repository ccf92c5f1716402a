import type { Queue } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import type { ReactElement, ReactNode } from "react";
import { useWorkspace } from "../../../api/workspace.ts";
import { ReplayState } from "../../../shared/replay-state.tsx";
import { formatCount } from "../../../ui/figures.ts";
import { type Column, Table } from "../../../ui/table.tsx";
import { Checkbox } from "../../../ui/toggles.tsx";
import { conditionsOf } from "../conditions.tsx";
import { Consumers, Count, FailedLink, OldestAge, Spool } from "../figures.tsx";
import type { ListView } from "../queries.ts";
import type { SetListView } from "./list-view.tsx";
import { useListView } from "./list-view.tsx";
import { NoQueues } from "./no-queues.tsx";
import styles from "./queue-table.module.css";

type Sort = ListView["sort"];
type QueueColumn = Column<Queue> & { sortBy?: Sort };

function routeOf({ subscriptions: [first, ...others], output, type }: Queue): string {
  const more = others.length > 0 ? ` and ${formatCount(others.length)} more` : "";
  const [unsubscribed, readers] =
    type === "queue" ? ["By name", "consumers"] : ["No subscription", "one consumer"];
  return `${first ?? unsubscribed}${more} → ${output?.name ?? readers}`;
}

function QueueCell({ queue, isGone }: { queue: Queue; isGone: boolean }): ReactElement {
  const workspace = useWorkspace().name;
  return (
    <div className={styles.queue}>
      <Link to="/w/$workspace/queues/$name" params={{ workspace, name: queue.name }}>
        {queue.name}
      </Link>
      <p className={styles.cut}>{isGone ? "No longer in this list" : routeOf(queue)}</p>
      {conditionsOf(queue).map(({ title, tone, consequence, error }) => (
        <div key={title} data-tone={tone}>
          <b>{title}</b> {consequence}
          {error && <code className={styles.cut}>{error.slice(0, 200)}</code>}
        </div>
      ))}
    </div>
  );
}

function figure(header: string, cell: (queue: Queue) => ReactNode, sortBy?: Sort): QueueColumn {
  return { header, cell, sortBy, kind: "number", isLabelled: true };
}

const COLUMNS: readonly QueueColumn[] = [
  {
    header: "Name",
    kind: "fill",
    isRowHeader: true,
    sortBy: "name",
    cell: (queue, isGone) => <QueueCell queue={queue} isGone={isGone} />,
  },
  figure("Waiting", ({ stats }) => <Count of={stats.waiting} />, "waiting"),
  figure("In flight", ({ stats }) => <Count of={stats.inFlight} />),
  figure("Oldest", (queue) => <OldestAge queue={queue} />, "oldest"),
  figure("Consumers", (queue) => <Consumers queue={queue} />, "consumers"),
  figure("Failed", (queue) => <FailedLink queue={queue} />, "failed"),
  figure("Spool", (queue) => <Spool queue={queue} />, "bytes"),
  {
    header: "Replay",
    isLabelled: true,
    sortBy: "replay",
    cell: ({ replay }) => <ReplayState replay={replay} />,
  },
];

/** The first press on a figure puts the highest on top, which is what an operator is looking for. */
function sortingOf(sortBy: Sort, { sort, order }: ListView, setView: SetListView): Column<Queue>["sort"] {
  if (sortBy !== sort) {
    return {
      direction: undefined,
      onPress: () => setView({ sort: sortBy, order: sortBy === "name" ? "asc" : "desc" }),
    };
  }
  return {
    direction: order === "asc" ? "ascending" : "descending",
    onPress: () => setView({ order: order === "asc" ? "desc" : "asc" }),
  };
}

interface Props {
  queues: readonly Queue[];
  view: string;
  chosen: readonly Queue[];
  onChoose: (name: string, isSelected: boolean) => void;
}

export function QueueTable({ queues, view, chosen, onChoose }: Props): ReactElement {
  const [listView, setView] = useListView();
  const isSelected = (queue: Queue): boolean => chosen.includes(queue);
  const select: Column<Queue> = {
    header: "Select",
    kind: "actions",
    cell: (queue, isGone) => (
      <Checkbox
        label={<span className="visually-hidden">Select {queue.name}</span>}
        isSelected={isSelected(queue)}
        onChange={(isOn) => onChoose(queue.name, isOn && !isGone)}
      />
    ),
  };
  const columns = COLUMNS.map((one) => ({
    ...one,
    sort: one.sortBy && sortingOf(one.sortBy, listView, setView),
  }));
  return (
    <div className={styles.queues}>
      <Table
        label={listView.type === "queue" ? "Queues" : "Topic Endpoints"}
        columns={[select, ...columns]}
        items={queues}
        keyOf={({ name }) => name}
        isSelected={isSelected}
        isHeld={chosen.length > 0}
        view={view}
        empty={<NoQueues />}
      />
    </div>
  );
}
