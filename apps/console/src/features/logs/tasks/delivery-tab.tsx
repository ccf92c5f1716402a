import type { DeliveryTask, DeliveryTaskPage } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { type QueryResult, useLiveQuery } from "../../../api/query.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { buttonClass } from "../../../ui/button.tsx";
import { formatCount } from "../../../ui/figures.ts";
import { EmptyState } from "../../../ui/states.tsx";
import styles from "../logs.module.css";
import { useChosenNode } from "../nodes/use-chosen-node.ts";
import { deliveryTasksQuery } from "../queries.ts";
import { QueueLink } from "../queue-link.tsx";
import { TaskPanel } from "./task-panel.tsx";
import { TasksHeader } from "./tasks-header.tsx";

function useTasks(): QueryResult<DeliveryTaskPage> {
  const [{ cursor }] = useSearchParams("logs");
  return useLiveQuery(deliveryTasksQuery(useWorkspace().name, cursor, useChosenNode()));
}

export function DeliveryHeader(): ReactElement {
  return <TasksHeader noun="delivery task" page={useTasks().data} />;
}

function nameOf({ queue, output }: DeliveryTask): ReactElement {
  return (
    <div className={styles.lines}>
      <b>
        <QueueLink name={queue} />
      </b>
      <small>To {output ?? "its consumers"}</small>
    </div>
  );
}

export function DeliveryTab(): ReactElement {
  const toQueues = (
    <Link to="/w/$workspace/queues" params={{ workspace: useWorkspace().name }} className={buttonClass()}>
      Open Queues
    </Link>
  );
  return (
    <TaskPanel
      title="Delivery tasks"
      reading={useTasks()}
      keyOf={({ queue }) => queue}
      name={{ header: "Queue", cell: nameOf }}
      workOf={({ done }) => `${formatCount(done)} sent`}
      empty={
        <EmptyState title="Nothing is being delivered" action={toQueues}>
          A queue gets a task once it has an output or a consumer.
        </EmptyState>
      }
      note="A delivery task moves one queue’s messages to its output or consumers. Each attempt since the process started counts as sent."
    />
  );
}
