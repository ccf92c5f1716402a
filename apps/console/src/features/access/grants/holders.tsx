import type { AccessQuery } from "@respool/contracts";
import { EVERY_WORKSPACE, type Grants, grantsOn, type Page } from "@respool/contracts";
import { Lock } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useCaller, useMissingServerAdmin } from "../../../api/caller.ts";
import type { ApiQuery } from "../../../api/query.ts";
import { useLiveQuery } from "../../../api/query.ts";
import { Pager } from "../../../ui/pager.tsx";
import { Panel } from "../../../ui/panel.tsx";
import { EmptyState, Loaded } from "../../../ui/states.tsx";
import { type Column, Table } from "../../../ui/table.tsx";
import styles from "../access.module.css";
import { administers, useWorkspaceName } from "../administration.ts";
import { tokensQuery, usersQuery } from "../queries.ts";
import { grantsText } from "../wording.ts";

const PAGE_SIZE = 20;

interface Holder {
  name: string;
  id?: string;
  grants: Grants;
  expired?: boolean;
}

function givenOn(grants: Grants, workspace: string): string {
  if (!Object.hasOwn(grants, EVERY_WORKSPACE)) return "This workspace";
  return Object.hasOwn(grants, workspace) ? "This and every workspace" : "Every workspace";
}

interface Props<Item> {
  kind: "Users" | "Tokens";
  queryOf: (query: AccessQuery) => ApiQuery<Page<Item>>;
  subtitle?: string;
}

function HolderPanel<Item extends Holder>({ kind, queryOf, subtitle }: Props<Item>): ReactElement {
  const workspace = useWorkspaceName();
  const [cursor, setCursor] = useState<string>();
  const reading = useLiveQuery(queryOf({ workspace, cursor, limit: PAGE_SIZE }));
  const title = `${kind} with a grant on ${workspace}`;
  const columns: Column<Holder>[] = [
    {
      header: "Name",
      kind: "fill",
      isRowHeader: true,
      cell: ({ name, expired }) => (
        <div className={styles.lines}>
          <b>
            {name} {expired && <span className={styles.expired}>Expired</span>}
          </b>
        </div>
      ),
    },
    {
      header: "Holds",
      kind: "fill",
      isLabelled: true,
      cell: ({ grants }) => <div className={styles.lines}>{grantsText(grantsOn(grants, workspace))}</div>,
    },
    { header: "Given on", kind: "fill", isLabelled: true, cell: ({ grants }) => givenOn(grants, workspace) },
  ];
  return (
    <Panel {...{ title, subtitle }} isFlush>
      <Loaded reading={reading} what={`the ${kind.toLowerCase()}`}>
        {({ items, nextCursor }) => (
          <div className={styles.rows}>
            <Table
              label={title}
              {...{ columns, items }}
              keyOf={({ id, name }) => id ?? name}
              view={cursor}
              empty={<EmptyState title={`No ${kind.toLowerCase()} to show`} />}
            />
            <Pager {...{ cursor, nextCursor }} onChange={setCursor} />
          </div>
        )}
      </Loaded>
    </Panel>
  );
}

export function Holders(): ReactElement {
  const workspace = useWorkspaceName();
  const hidden = useMissingServerAdmin()
    ? "A token that also has grants beyond your workspaces is not shown, nor is"
    : "Not shown:";
  if (!administers(useCaller().grants, workspace)) {
    return (
      <Panel title={`Who holds what on ${workspace}`} isFlush>
        <EmptyState icon={Lock} title="Only its administrators see this">
          You do not hold the admin grant on {workspace}. For another grant, ask someone who does.
        </EmptyState>
      </Panel>
    );
  }
  return (
    <>
      <HolderPanel key={`users ${workspace}`} kind="Users" queryOf={usersQuery} />
      <HolderPanel
        key={`tokens ${workspace}`}
        kind="Tokens"
        queryOf={tokensQuery}
        subtitle={`${hidden} RESPOOL_ADMIN_TOKEN, which holds every grant while it is set.`}
      />
    </>
  );
}
