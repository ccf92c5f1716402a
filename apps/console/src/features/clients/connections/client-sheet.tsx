import type { Client } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import type { ReactElement, ReactNode } from "react";
import { hasCode } from "../../../api/api-error.ts";
import { useLiveQuery } from "../../../api/query.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { OverflowLink } from "../../../shared/overflow-link.tsx";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { formatCount } from "../../../ui/figures.ts";
import { ErrorNotice, Notice } from "../../../ui/notice.tsx";
import { Facts, Part } from "../../../ui/panel.tsx";
import { Time } from "../../../ui/time.tsx";
import { useLastKnown } from "../../../ui/use-last-known.ts";
import styles from "../clients.module.css";
import { QueueLinks, Subscriptions } from "../name-lists.tsx";
import { clientQuery } from "../queries.ts";
import { nameOf, priorityOf, protocolOf, shareOf, shortened, slownessOf } from "../wording.ts";

type Fact = readonly [string, ReactNode];

const NONE = <span className="muted">None</span>;

const COUNTS: readonly [keyof Client["counts"], string, string][] = [
  ["published", "Published", "by it"],
  ["delivered", "Delivered", "to it, direct or from a queue"],
  ["deliveredToOne", "Turns", "deliver-to-one messages for which it was the one"],
  ["unsettled", "Unsettled", "from a queue, and not acknowledged yet"],
  ["waiting", "Waiting", "direct messages in memory, until it reads them"],
  ["overflowed", "Overflowed", "direct messages that it missed, as too many waited"],
];

function connectionFacts(client: Client): Fact[] {
  const { clientId, subscriptions, queues } = client;
  return [
    ["Protocol", protocolOf(client)],
    ["Client id", clientId ? <code key="id">{clientId}</code> : NONE],
    ["Signed in as", client.actor],
    ["Address", <code key="address">{client.address}</code>],
    ["Node", client.node],
    ["Since", <Time key="since" at={client.connectedAt} />],
    ["Connection", <code key="connection">{client.id}</code>],
    ["Subscriptions", subscriptions.length > 0 ? <Subscriptions key="topics" names={subscriptions} /> : NONE],
    ["Queues", queues.length > 0 ? <QueueLinks key="queues" names={queues} /> : NONE],
  ];
}

function deliverToOneFacts({ profile, settings }: Client): Fact[] {
  const share = settings.deliverToOneOverride
    ? "whoever else does, as its override is on."
    : `as its override is off. ${priorityOf(settings)}; 1 is best.`;
  const link = profile !== null && (
    <Link from="/w/$workspace/clients" search={{ tab: "profiles", profile }}>
      {profile}
    </Link>
  );
  return [
    ["Receiving", `${shareOf(settings)}, ${share}`],
    [
      "Sending",
      `Its direct messages are ${settings.deliverToOne ? "" : "not "}marked, unless one says otherwise.`,
    ],
    ["Profile", link || NONE],
  ];
}

function countFacts({ counts }: Client): Fact[] {
  return COUNTS.map(([count, name, meaning]) => [
    name,
    <>
      <b>{formatCount(counts[count])}</b> <span className="muted">{meaning}</span>
    </>,
  ]);
}

interface Props {
  id: string;
  /** Its row, if the page that is shown has one. */
  listed: Client | undefined;
  onDisconnect: (client: Client) => void;
  onClose: () => void;
}

export function ClientSheet({ id, listed, onDisconnect, onClose }: Props): ReactElement {
  const reading = useLiveQuery({ ...clientQuery(useWorkspace().name, id), enabled: !listed });
  const isGone = !listed && hasCode(reading.error, "not-found");
  const client = isGone ? undefined : (listed ?? reading.data);
  const last = useLastKnown(client);
  const unavailable = useMissingGrant("durability:write") ?? (isGone ? "It has gone." : undefined);
  const slowness = client && slownessOf(client.counts);
  const footer = last && (
    <ButtonRow reasons={[unavailable]}>
      <Button variant="danger" unavailable={unavailable} onPress={() => onDisconnect(last)}>
        Disconnect
      </Button>
    </ButtonRow>
  );
  return (
    <Dialog title={last ? shortened(nameOf(last)) : "Client"} shape="side" {...{ onClose, footer }}>
      {!listed && !isGone && reading.error && <ErrorNotice error={reading.error} />}
      {isGone && (
        <Notice>
          <p>
            <b>This connection has ended.</b> A client that connects again gets a new row.
            {last && " What you see is how it last was."}
          </p>
        </Notice>
      )}
      {slowness && (
        <Notice tone="warning">
          <p>
            <b>{slowness.title}</b> {slowness.detail} It slows no other client: what does not fit in memory
            goes to <OverflowLink why="slow-subscriber">Overflow</OverflowLink>.
          </p>
        </Notice>
      )}
      {last && (
        <div className={styles.details}>
          <Facts facts={connectionFacts(last)} />
          <Part title="Deliver-to-one messages">
            <Facts facts={deliverToOneFacts(last)} />
          </Part>
          <Part title="Messages since it connected">
            <Facts facts={countFacts(last)} />
          </Part>
        </div>
      )}
    </Dialog>
  );
}
