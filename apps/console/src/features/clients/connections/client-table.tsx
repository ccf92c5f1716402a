import type { Client } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import { SearchX, Unplug } from "lucide-react";
import type { ReactElement } from "react";
import { useCaller, useCurl } from "../../../api/caller.ts";
import { urlOf } from "../../../api/endpoint.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { useHasSeveralNodes } from "../../../shared/nodes.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { Button } from "../../../ui/button.tsx";
import { counted, formatCount } from "../../../ui/figures.ts";
import { EmptyState } from "../../../ui/states.tsx";
import { type Column, Table } from "../../../ui/table.tsx";
import { Time } from "../../../ui/time.tsx";
import styles from "../clients.module.css";
import { QueueLinks, Subscriptions } from "../name-lists.tsx";
import type { ClientFilter } from "../queries.ts";
import { labelOf, nameOf, priorityOf, protocolOf, shareOf, shortened, slownessOf } from "../wording.ts";

function NoClients({ q, cursor }: ClientFilter): ReactElement {
  const [, setSearch] = useSearchParams("clients");
  const url = urlOf("GET /workspaces/{workspace}/subscribe", { params: { workspace: useWorkspace().name } });
  const command = `${useCurl()} -N '${url.replaceAll("'", "%27")}?topic=orders/>'`;
  if (q === undefined && cursor === undefined) {
    return (
      <EmptyState icon={Unplug} title="Connect a client" command={command}>
        Clients of MQTT, STOMP and server-sent events are listed while they are connected. To subscribe from a
        shell:
      </EmptyState>
    );
  }
  return (
    <EmptyState
      icon={SearchX}
      title={cursor === undefined ? `No client matches “${q}”` : "No client is left on this page"}
      action={
        <Button onPress={() => setSearch({ q: undefined, cursor: undefined })}>Show all clients</Button>
      }
    />
  );
}

function Who({
  client,
  isGone,
  namesNode,
}: {
  client: Client;
  isGone: boolean;
  namesNode: boolean;
}): ReactElement {
  const slowness = isGone ? null : slownessOf(client.counts);
  // Without sign-in every client is anonymous.
  const namesActor = useCaller().kind !== "open" && client.clientId;
  return (
    <div className={styles.lines}>
      <Link
        from="/w/$workspace/clients"
        search={(now) => ({ ...now, client: client.id })}
        resetScroll={false}
        className={styles.name}
        aria-label={labelOf(client)}
      >
        {shortened(nameOf(client))}
      </Link>
      <small>
        <span className={styles.phrase}>{protocolOf(client)},</span>{" "}
        <span className={styles.phrase}>
          since <Time at={client.connectedAt} precision="minute" />
        </span>
      </small>
      {isGone ? (
        <small>No longer in this list</small>
      ) : (
        <small>
          {namesActor && <span className={styles.phrase}>As {client.actor},</span>}{" "}
          <span className={styles.phrase}>
            {namesActor ? "from" : "From"} {client.address}
          </span>
        </small>
      )}
      {namesNode && !isGone && <small>On node {client.node}</small>}
      {slowness && (
        <small>
          <b>{slowness.title}</b> {slowness.detail}
        </small>
      )}
    </div>
  );
}

function Receives({ client: { subscriptions, queues } }: { client: Client }): ReactElement {
  if (subscriptions.length + queues.length === 0) return <span className="muted">Nothing</span>;
  return (
    <div className={styles.lines}>
      {subscriptions.length > 0 && <Subscriptions names={subscriptions} most={3} />}
      {queues.length > 0 && <QueueLinks names={queues} most={2} />}
    </div>
  );
}

/** How it takes such messages means nothing for a client without a direct subscription. */
function DeliverToOne({
  client: { settings, subscriptions, queues, counts },
}: {
  client: Client;
}): ReactElement {
  const subscribes = subscriptions.length > 0;
  if (!subscribes && !settings.deliverToOne) {
    return <span className="muted">{queues.length > 0 ? "Through queues only" : "Gets none"}</span>;
  }
  return (
    <div className={styles.lines}>
      {subscribes && <span>{shareOf(settings)}</span>}
      {subscribes && !settings.deliverToOneOverride && (
        <small>
          {priorityOf(settings)} · {counted(counts.deliveredToOne, "turn")}
        </small>
      )}
      {settings.deliverToOne && <span>Marks what it sends</span>}
    </div>
  );
}

function figure(header: string, count: keyof Client["counts"]): Column<Client> {
  return {
    header,
    kind: "number",
    isLabelled: true,
    cell: ({ counts }) => (
      <span className={counts[count] > 0 ? undefined : "muted"}>{formatCount(counts[count])}</span>
    ),
  };
}

const COLUMNS: readonly Column<Client>[] = [
  { header: "Receives", kind: "fill", isLabelled: true, cell: (client) => <Receives client={client} /> },
  { header: "Deliver-to-one", isLabelled: true, cell: (client) => <DeliverToOne client={client} /> },
  figure("Delivered", "delivered"),
  figure("Published", "published"),
];

interface Props {
  clients: readonly Client[];
  filter: ClientFilter;
  dismissed: ReadonlySet<string>;
  isHeld: boolean;
  onDisconnect: (client: Client) => void;
}

export function ClientTable({ clients, filter, onDisconnect, ...holding }: Props): ReactElement {
  const unavailable = useMissingGrant("durability:write");
  const namesNode = useHasSeveralNodes();
  const who: Column<Client> = {
    header: "Client",
    kind: "fill",
    isRowHeader: true,
    cell: (client, isGone) => <Who {...{ client, isGone, namesNode }} />,
  };
  const actions: Column<Client> = {
    header: "Actions",
    kind: "actions",
    cell: (client) => (
      <Button
        size="small"
        aria-label={`Disconnect ${labelOf(client)}`}
        unavailable={unavailable}
        onPress={() => onDisconnect(client)}
      >
        Disconnect
      </Button>
    ),
  };
  return (
    <div className={styles.rows}>
      <Table
        label="Connections"
        columns={[who, ...COLUMNS, actions]}
        items={clients}
        keyOf={({ id }) => id}
        view={JSON.stringify(filter)}
        empty={<NoClients {...filter} />}
        {...holding}
      />
    </div>
  );
}
