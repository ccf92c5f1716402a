import type { Queue } from "@respool/contracts";
import type { ReactElement, ReactNode } from "react";
import { request } from "../../../api/request.ts";
import { useAction } from "../../../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { OverflowCount } from "../../../shared/overflow-link.tsx";
import { amountText, SIZE } from "../../../ui/amount.ts";
import { announce } from "../../../ui/announce.ts";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { counted, formatCount } from "../../../ui/figures.ts";
import { ErrorNotice } from "../../../ui/notice.tsx";
import { Facts, Panel } from "../../../ui/panel.tsx";
import { Time } from "../../../ui/time.tsx";
import { Consumers, Count, FailedLink, OldestAge, Spool } from "../figures.tsx";
import styles from "../queues.module.css";
import { ReplayPanel } from "./replay-panel.tsx";

const SUBSCRIPTIONS_SHOWN = 6;

function Subscriptions({ queue: { type, subscriptions: all } }: { queue: Queue }): ReactNode {
  if (all.length === 0)
    return type === "queue" ? "Only messages sent to it by name" : "Nothing: it has no subscription";
  return (
    <div className={styles.topics}>
      {all.slice(0, SUBSCRIPTIONS_SHOWN).map((subscription) => (
        <code key={subscription}>{subscription}</code>
      ))}
      {all.length > SUBSCRIPTIONS_SHOWN && `and ${formatCount(all.length - SUBSCRIPTIONS_SHOWN)} more`}
    </div>
  );
}

function readersOf({ type, access }: Queue): string {
  if (type === "topic-endpoint") return "One consumer, as it is a topic endpoint";
  return access === "exclusive" ? "One consumer at a time (exclusive)" : "Consumers (shared)";
}

function deliveryFacts(queue: Queue): [string, ReactNode][] {
  const { output, inOrder, maxMessages } = queue;
  const destination = output && (
    <>
      {output.name}{" "}
      {output.type === "source" ? (
        `through the source ${output.source}`
      ) : (
        <code className={styles.url}>{output.url}</code>
      )}
    </>
  );
  const limit = maxMessages === null ? "" : `${counted(maxMessages, "message")} or `;
  const facts: [string, ReactNode][] = [
    ["Takes", <Subscriptions key="takes" queue={queue} />],
    ["Delivers to", destination ?? readersOf(queue)],
    ["Tries", `${counted(queue.maxAttempts, "time")}${inOrder ? ", in order" : ""}`],
    ["Holds up to", limit + amountText(queue.maxSpoolMb, SIZE)],
  ];
  if (queue.partitions > 0) facts.push(["Partitions", `${formatCount(queue.partitions)}, each in order`]);
  if (output?.down?.givesUpAt) facts.push(["Next probe", <Time key="probe" at={output.down.nextProbeAt} />]);
  return facts;
}

function HoldButton({ queue: { name, outgoing } }: { queue: Queue }): ReactElement {
  const params = { workspace: useWorkspace().name, name };
  const unavailable = useMissingGrant("durability:write");
  const toggle = useAction(
    () => request("PATCH /workspaces/{workspace}/queues/{name}", { params, body: { outgoing: !outgoing } }),
    { onDone: (queue) => announce(`Delivery from ${name} is ${queue.outgoing ? "released" : "held"}.`) },
  );
  return (
    <>
      <ButtonRow reasons={[unavailable]}>
        <Button
          variant={outgoing ? "plain" : "primary"}
          isBusy={toggle.isBusy}
          unavailable={unavailable}
          onPress={() => toggle.run()}
        >
          {outgoing ? "Hold delivery" : "Release delivery"}
        </Button>
        <p className="muted">A held queue goes on taking messages.</p>
      </ButtonRow>
      <ErrorNotice error={toggle.error} />
    </>
  );
}

export function Summary({ queue }: { queue: Queue }): ReactElement {
  const { stats, totals, replay } = queue;
  const figures = {
    Waiting: <Count of={stats.waiting} />,
    "In flight": <Count of={stats.inFlight} />,
    Oldest: <OldestAge queue={queue} />,
    Consumers: <Consumers queue={queue} />,
    Failed: <FailedLink queue={queue} />,
    Spool: <Spool queue={queue} />,
  };
  const counts = {
    Entered: totals.entered,
    Delivered: totals.delivered,
    Expired: totals.expired,
    Dropped: totals.dropped,
    "Passed by": totals.passedBy,
  };
  return (
    <>
      <dl className={styles.figures}>
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      {replay.state !== "none" && <ReplayPanel queue={queue} />}
      <div className={styles.columns}>
        <Panel title="Delivery">
          <Facts facts={deliveryFacts(queue)} />
          <HoldButton queue={queue} />
        </Panel>
        <Panel title="Messages so far">
          <Facts
            facts={[
              ...Object.entries(counts).map(([name, count]) => [name, formatCount(count)] as const),
              ["In Overflow", <OverflowCount key="overflow" count={stats.overflow} queue={queue.name} />],
            ]}
          />
        </Panel>
      </div>
      {replay.state === "none" && <ReplayPanel queue={queue} />}
    </>
  );
}
