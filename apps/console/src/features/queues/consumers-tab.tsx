import type { Consumer, Queue } from "@respool/contracts";
import { Send, Unplug } from "lucide-react";
import type { ReactElement } from "react";
import { useCurl } from "../../api/caller.ts";
import { urlOf } from "../../api/endpoint.ts";
import { useLiveQuery } from "../../api/query.ts";
import { useWorkspace } from "../../api/workspace.ts";
import { useSearchParams } from "../../shared/route.ts";
import { Button } from "../../ui/button.tsx";
import { Pager } from "../../ui/pager.tsx";
import { Panel } from "../../ui/panel.tsx";
import { EmptyState, Loaded } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";
import { Count } from "./figures.tsx";
import { consumersQuery } from "./queries.ts";
import styles from "./queues.module.css";

function stateOf({ served, stuck }: Consumer, isGone: boolean): ReactElement {
  if (isGone) return <i>Gone</i>;
  if (stuck)
    return (
      <span className={styles.state} data-tone="warning">
        Stuck
      </span>
    );
  return (
    <span className={styles.state} data-tone={served ? "good" : "waiting"}>
      {served ? "Served" : "Standing by"}
    </span>
  );
}

const COLUMNS: readonly Column<Consumer>[] = [
  {
    header: "Consumer",
    kind: "fill",
    isRowHeader: true,
    cell: ({ name }) => (name === null ? <i className="muted">Gave no name</i> : <b>{name}</b>),
  },
  { header: "State", isLabelled: true, cell: stateOf },
  { header: "Signed in as", isLabelled: true, cell: ({ actor }) => actor },
  { header: "Address", isLabelled: true, cell: ({ address }) => <code>{address}</code> },
  { header: "Open calls", kind: "number", isLabelled: true, cell: (one) => <Count of={one.waitingCalls} /> },
  { header: "Last seen", isLabelled: true, cell: ({ lastAt }) => <Time at={lastAt} /> },
];

function NoConsumers({ queue: { name, output } }: { queue: Queue }): ReactElement {
  const params = { workspace: useWorkspace().name, name };
  const [{ cursor }, setSearch] = useSearchParams("queues/$name");
  const curl = useCurl();
  if (cursor !== undefined) return <EmptyState title="No consumer is left on this page" />;
  if (output) {
    return (
      <EmptyState
        icon={Send}
        title={`It pushes its messages to ${output.name}`}
        action={
          <Button onPress={() => setSearch({ tab: "output" }, { reset: true })}>Show the output</Button>
        }
      >
        A queue with an output has no consumers.
      </EmptyState>
    );
  }
  const url = urlOf("POST /workspaces/{workspace}/queues/{name}/receive", { params }).replaceAll("'", "%27");
  return (
    <EmptyState
      icon={Unplug}
      title="Nobody is reading it"
      command={`${curl} --json '{"waitMs":20000}' '${url}'`}
    >
      To receive a message from a shell:
    </EmptyState>
  );
}

export function ConsumersTab({ queue }: { queue: Queue }): ReactElement {
  const [{ cursor }, setSearch] = useSearchParams("queues/$name");
  const reading = useLiveQuery(consumersQuery(useWorkspace().name, queue.name, cursor));
  const sharing =
    queue.access === "exclusive" || queue.type === "topic-endpoint"
      ? "One is served. When it goes quiet, one that stands by takes over."
      : "They share the messages.";
  return (
    <Panel title="Consumers of the last 30 seconds" subtitle={queue.output ? undefined : sharing} isFlush>
      <Loaded reading={reading} what="the consumers">
        {({ items, nextCursor }) => (
          <>
            <Table
              label="Consumers"
              columns={COLUMNS}
              items={items}
              keyOf={({ name, actor, address }) => JSON.stringify([name, actor, address])}
              empty={<NoConsumers queue={queue} />}
            />
            <Pager cursor={cursor} nextCursor={nextCursor} onChange={(next) => setSearch({ cursor: next })} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}
