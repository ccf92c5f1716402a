import type { NodeList } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import { CircleCheck, Network, WifiOff } from "lucide-react";
import type { ReactElement } from "react";
import { keyOfNode, type ListedNode, labelOfNode, useNodes } from "../../../shared/nodes.ts";
import { counted, formatCount } from "../../../ui/figures.ts";
import { PageHeader } from "../../../ui/page-header.tsx";
import { Panel } from "../../../ui/panel.tsx";
import { EmptyState, Loaded } from "../../../ui/states.tsx";
import { type Column, Table } from "../../../ui/table.tsx";
import { Time } from "../../../ui/time.tsx";
import styles from "../logs.module.css";
import { type Look, Mark } from "../mark.tsx";

function sentenceOf({ items, store }: Pick<NodeList, "items" | "store">): [main: string, aside?: string] {
  if (store === "sqlite") return ["One process, on SQLite."];
  if (items.length === 1) return ["1 node, on PostgreSQL.", "No other would take over from it."];
  const silent = items.filter(({ state }) => state === "silent").length;
  const versions = new Set(items.map(({ version }) => version)).size;
  const main = `${formatCount(items.length)} nodes, on PostgreSQL.`;
  if (silent > 0) return [main, `${counted(silent, "is", "are")} silent.`];
  return [main, versions > 1 ? `All are up, in ${versions} versions.` : "All are up."];
}

const STATES: Record<ListedNode["state"], Look> = {
  up: ["Up", CircleCheck, "good"],
  silent: ["Silent", WifiOff, "danger"],
};

const HOW_TO_RUN_MORE = `respool migrate --from data --to "$DATABASE_URL"
respool serve --database "$DATABASE_URL"`;

export function NodesHeader(): ReactElement {
  const nodes = useNodes().data;
  const [sentence, aside] = nodes ? sentenceOf(nodes) : ["The processes that serve this broker"];
  return <PageHeader title="Logs" {...{ sentence, aside }} />;
}

function columnsOf(nodes: readonly ListedNode[]): Column<ListedNode>[] {
  return [
    {
      header: "Node",
      isRowHeader: true,
      cell: (node) => (
        <Link
          from="/w/$workspace/logs"
          search={{ node: nodes.length > 1 ? keyOfNode(node, nodes) : undefined }}
          className={styles.link}
          aria-label={`Events of ${labelOfNode(node, nodes)}`}
        >
          <b className={styles.lines}>{node.node}</b>
        </Link>
      ),
    },
    {
      header: "State",
      isLabelled: true,
      cell: ({ state }, isGone) =>
        isGone ? <span className="muted">Gone</span> : <Mark look={STATES[state]} />,
    },
    { header: "Process id", isLabelled: true, cell: ({ pid }) => pid },
    { header: "Version", isLabelled: true, cell: ({ version }) => version },
    { header: "Started", kind: "fill", isLabelled: true, cell: ({ startedAt }) => <Time at={startedAt} /> },
  ];
}

export function NodesTab(): ReactElement {
  return (
    <Panel title="Nodes" subtitle="Each serves every workspace." isFlush>
      <Loaded reading={useNodes()} what="the nodes">
        {({ items, store }) => (
          <div className={styles.rows}>
            <Table
              label="Nodes"
              columns={columnsOf(items)}
              items={items}
              keyOf={({ id }) => id}
              empty={null}
            />
            {store === "sqlite" ? (
              <div className={styles.ruled}>
                <EmptyState icon={Network} title="Several nodes need PostgreSQL" command={HOW_TO_RUN_MORE}>
                  Stop this server, copy its data folder to a PostgreSQL database, and start any number of
                  nodes on that.
                </EmptyState>
              </div>
            ) : (
              <p className={styles.foot}>
                A silent node has missed its heartbeats. Unless it speaks within seconds, it leaves this list
                and the others take over its work. To add a node, start <code>respool serve</code> with the
                same <code>--database</code>.
              </p>
            )}
          </div>
        )}
      </Loaded>
    </Panel>
  );
}
