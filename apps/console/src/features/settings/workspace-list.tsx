import type { WorkspaceSummary } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { useLiveQuery } from "../../api/query.ts";
import { useWorkspace } from "../../api/workspace.ts";
import { useSearchParams } from "../../shared/route.ts";
import { Pager } from "../../ui/pager.tsx";
import { Panel } from "../../ui/panel.tsx";
import { EmptyState, Loaded } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { workspacePageQuery } from "./queries.ts";
import styles from "./settings.module.css";

function Name({ workspace: { name, grants } }: { workspace: WorkspaceSummary }): ReactElement {
  const isOpen = useWorkspace().name === name;
  return (
    <span className={styles.name}>
      {grants.includes("read") ? (
        <Link to="/w/$workspace/overview" params={{ workspace: name }}>
          {name}
        </Link>
      ) : (
        <b>{name}</b>
      )}{" "}
      {isOpen && <span className="muted">open now</span>}
    </span>
  );
}

const COLUMNS: readonly Column<WorkspaceSummary>[] = [
  { header: "Name", isRowHeader: true, cell: (workspace) => <Name workspace={workspace} /> },
  { header: "Your grants", cell: ({ grants }) => <span className={styles.grants}>{grants.join(", ")}</span> },
];

export function WorkspaceList(): ReactElement {
  const [{ cursor }, setSearch] = useSearchParams("settings");
  const reading = useLiveQuery(workspacePageQuery(cursor));
  return (
    <Panel
      title="Workspaces"
      subtitle="Each has its own queues, failures and settings. These are the ones you have a grant on."
      isFlush
    >
      <Loaded reading={reading} what="the workspaces">
        {({ items, nextCursor }) => (
          <>
            <Table
              label="Workspaces"
              columns={COLUMNS}
              items={items}
              keyOf={({ name }) => name}
              empty={<EmptyState title="No more workspaces" />}
            />
            <Pager cursor={cursor} nextCursor={nextCursor} onChange={(next) => setSearch({ cursor: next })} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}
