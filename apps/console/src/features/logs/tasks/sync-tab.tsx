import type { SyncTaskPage } from "@respool/contracts";
import type { ReactElement } from "react";
import { type QueryResult, useLiveQuery } from "../../../api/query.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { counted } from "../../../ui/figures.ts";
import { EmptyState } from "../../../ui/states.tsx";
import styles from "../logs.module.css";
import { useChosenNode } from "../nodes/use-chosen-node.ts";
import { syncTasksQuery } from "../queries.ts";
import { TaskPanel } from "./task-panel.tsx";
import { TasksHeader } from "./tasks-header.tsx";

function useTasks(): QueryResult<SyncTaskPage> {
  const [{ cursor }] = useSearchParams("logs");
  return useLiveQuery(syncTasksQuery(useWorkspace().name, cursor, useChosenNode()));
}

export function SyncHeader(): ReactElement {
  return <TasksHeader noun="sync task" page={useTasks().data} />;
}

export function SyncTab(): ReactElement {
  const reading = useTasks();
  const isHidden = reading.data?.items.some(({ done }) => done === null);
  return (
    <TaskPanel
      title="Sync tasks"
      reading={reading}
      keyOf={({ name }) => name}
      name={{
        header: "Task",
        cell: ({ name }) => (
          <b className={styles.lines}>{name.replace(/^./, (first) => first.toUpperCase())}</b>
        ),
      }}
      workOf={({ done, unit }) => (done === null ? null : counted(done, unit.replace(/s\b/, ""), unit))}
      empty={<EmptyState title="No sync task on this page" />}
      note={`A sync task is background work other than delivery, done for every workspace. ${
        isHidden
          ? "Its work and errors are shown to those who may read every workspace."
          : "Work is counted since the process started."
      }`}
    />
  );
}
