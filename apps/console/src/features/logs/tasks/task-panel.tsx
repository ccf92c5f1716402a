import type { DeliveryTask, Page, ServerProcess } from "@respool/contracts";
import { Activity, CircleAlert, Clock, Pause, Unplug } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { QueryResult } from "../../../api/query.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { formatDuration } from "../../../ui/figures.ts";
import { Pager } from "../../../ui/pager.tsx";
import { Panel } from "../../../ui/panel.tsx";
import { Loaded } from "../../../ui/states.tsx";
import { type Column, Table } from "../../../ui/table.tsx";
import { Time } from "../../../ui/time.tsx";
import styles from "../logs.module.css";
import { type Look, Mark } from "../mark.tsx";
import { ProcessLine } from "../process-line.tsx";

type Report = Pick<DeliveryTask, "state" | "lastRunAt" | "lastRunMs" | "lastError">;

const STATES: Record<Report["state"], Look> = {
  running: ["Running", Activity, "good"],
  waiting: ["Waiting", Clock, "neutral"],
  held: ["Held", Pause, "warning"],
  down: ["Output down", Unplug, "danger"],
  failing: ["Failing", CircleAlert, "danger"],
};

interface Props<Task> {
  title: string;
  reading: QueryResult<Page<Task> & { process: ServerProcess }>;
  keyOf: (task: Task) => string;
  name: Pick<Column<Task>, "header" | "cell">;
  /** Null when its work and its errors are kept from this reader. */
  workOf: (task: Task) => string | null;
  empty: ReactNode;
  note: ReactNode;
}

function columnsOf<Task extends Report>({ name, workOf }: Props<Task>): Column<Task>[] {
  const absent = (words: string): ReactElement => <span className="muted">{words}</span>;
  const labelled: Column<Task>[] = [
    { header: "State", cell: ({ state }) => <Mark look={STATES[state]} /> },
    {
      header: "Last run",
      cell: ({ lastRunAt }) => (lastRunAt ? <Time at={lastRunAt} /> : absent("Not yet")),
    },
    {
      header: "Duration",
      kind: "number",
      cell: ({ lastRunAt, lastRunMs }) =>
        lastRunAt ? (lastRunMs < 1 ? "< 1 ms" : formatDuration(lastRunMs)) : absent("None"),
    },
    { header: "Work done", kind: "number", cell: (task) => workOf(task) ?? absent("Hidden") },
    {
      header: "Last error",
      kind: "fill",
      cell: (task) =>
        task.lastError ? (
          <div className={styles.lines}>
            <code>{task.lastError.text}</code>
            <small>
              <Time at={task.lastError.at} />
            </small>
          </div>
        ) : (
          absent(workOf(task) === null ? "Hidden" : "None")
        ),
    },
  ];
  return [{ ...name, isRowHeader: true }, ...labelled.map((column) => ({ ...column, isLabelled: true }))];
}

export function TaskPanel<Task extends Report>(props: Props<Task>): ReactElement {
  const { title, reading, keyOf, empty, note } = props;
  const [{ cursor }, setSearch] = useSearchParams("logs");
  return (
    <Panel title={title} subtitle={<ProcessLine process={reading.data?.process} />} isFlush>
      <Loaded reading={reading} what={`the ${title.toLowerCase()}`}>
        {({ items, nextCursor, process }) => (
          <div className={styles.rows}>
            <Table label={title} view={process.id} columns={columnsOf(props)} {...{ items, keyOf, empty }} />
            <Pager {...{ cursor, nextCursor }} onChange={(next) => setSearch({ cursor: next })} />
            <p className={styles.foot}>{note}</p>
          </div>
        )}
      </Loaded>
    </Panel>
  );
}
