import { Link } from "@tanstack/react-router";
import { memo, type ReactElement } from "react";
import { Time } from "../../../ui/time.tsx";
import { useSteadyRows } from "../../../ui/use-steady-rows.ts";
import logStyles from "../logs.module.css";
import { Mark } from "../mark.tsx";
import type { Events } from "../queries.ts";
import { QueueLink } from "../queue-link.tsx";
import { lookOf } from "./event-looks.ts";
import { textOf } from "./event-words.ts";
import styles from "./events.module.css";
import type { Step } from "./merge-steps.ts";

const Row = memo(function Row({ event, isStep }: { event: Step; isStep: boolean }): ReactElement {
  const { at, level, queue, messageId, node } = event;
  return (
    <li data-level={level}>
      <span className={styles.time}>
        <Time at={at} precision="millisecond" />
      </span>
      <span className={styles.level}>{level}</span>
      <span className={styles.what}>
        <Mark look={lookOf(event)} />
      </span>
      <p className={styles.text}>{textOf(event)}</p>
      {queue === null ? (
        <span className={styles.blank} />
      ) : (
        <span>
          <QueueLink name={queue} />
        </span>
      )}
      {node !== undefined && <span className={styles.node}>on {node}</span>}
      {messageId !== null && !isStep && (
        <Link
          from="/w/$workspace/logs"
          search={(now) => ({ node: now.node, message: messageId })}
          className={logStyles.link}
          aria-label={`Follow message ${messageId}`}
        >
          <code>{messageId}</code>
        </Link>
      )}
    </li>
  );
});

/** It is no live region: a screen reader would never catch up with it. */
export function EventList({
  events: { items, filter, process },
  empty,
}: {
  events: Events;
  empty: ReactElement;
}): ReactElement {
  const isLife = filter.messageId !== undefined;
  const { rows, holdProps } = useSteadyRows(items, {
    keyOf: ({ id }) => id,
    view: JSON.stringify([filter, process.id]),
    // A held list takes newcomers at its end, which is their place only when the oldest comes first.
    limit: isLife ? undefined : 0,
  });
  if (rows.length === 0) return <div className={logStyles.ruled}>{empty}</div>;
  return (
    <div className={styles.frame}>
      <ol
        aria-label={isLife ? "Steps" : "Events"}
        className={styles.list}
        data-life={isLife || undefined}
        {...holdProps}
      >
        {rows.map(({ key, item }) => (
          <Row key={key} event={item} isStep={isLife} />
        ))}
      </ol>
    </div>
  );
}
