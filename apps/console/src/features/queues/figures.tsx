import { allFailed, type Queue } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import { type ReactElement, useState } from "react";
import { connection } from "../../api/connection.ts";
import { useStore } from "../../api/store.ts";
import { useWorkspace } from "../../api/workspace.ts";
import { formatBytes, formatCount, formatDuration } from "../../ui/figures.ts";
import styles from "./queues.module.css";

export function Count({ of }: { of: number }): ReactElement {
  return <span className={of === 0 ? "muted" : undefined}>{formatCount(of)}</span>;
}

function Absent({ meaning }: { meaning: string }): ReactElement {
  return (
    <span className="muted">
      <span aria-hidden>–</span>
      <span className="visually-hidden">{meaning}</span>
    </span>
  );
}

/** The age at the last answer: it stands still while the page is paused or not current. */
export function OldestAge({ queue }: { queue: Queue }): ReactElement {
  const now = useStore(connection, (state) => state.answeredAt) ?? Date.now();
  if (queue.stats.oldestAt === null) return <Absent meaning="No messages" />;
  const seconds = Math.floor((now - Date.parse(queue.stats.oldestAt)) / 1_000);
  return <span>{seconds < 1 ? "under 1 s" : formatDuration(seconds * 1_000)}</span>;
}

export function Spool({ queue: { stats } }: { queue: Queue }): ReactElement {
  return <span className={stats.bytes === 0 ? "muted" : undefined}>{formatBytes(stats.bytes)}</span>;
}

export function Consumers({ queue }: { queue: Queue }): ReactElement {
  return queue.output ? <Absent meaning="None, as it has an output" /> : <Count of={queue.stats.consumers} />;
}

export function FailedLink({ queue }: { queue: Queue }): ReactElement {
  const workspace = useWorkspace().name;
  // A screen reader would read the focused link again at each new failure.
  const [countAtFocus, setCountAtFocus] = useState<number | null>(null);
  const count = countAtFocus ?? allFailed(queue.stats);
  if (count === 0) return <Count of={0} />;
  return (
    <Link
      to="/w/$workspace/failed"
      params={{ workspace }}
      search={{ queue: queue.name }}
      className={styles.failed}
      aria-label={`${formatCount(count)} failed in ${queue.name}`}
      onFocus={() => setCountAtFocus(count)}
      onBlur={() => setCountAtFocus(null)}
    >
      {formatCount(count)}
    </Link>
  );
}
