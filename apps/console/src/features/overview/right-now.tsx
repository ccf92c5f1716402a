import { allFailed, MB } from "@respool/contracts";
import type { ReactElement } from "react";
import { useWorkspace } from "../../api/workspace.ts";
import { OverflowCount } from "../../shared/overflow-link.tsx";
import { formatBytes, formatCount } from "../../ui/figures.ts";
import { Panel } from "../../ui/panel.tsx";
import styles from "./overview.module.css";
import { PauseControl } from "./pause-control.tsx";

export function RightNow(): ReactElement {
  const { stats, maxSpoolMb } = useWorkspace();
  const figures = {
    Queues: formatCount(stats.queues),
    Waiting: formatCount(stats.waiting),
    "In flight": formatCount(stats.inFlight),
    Failed: formatCount(allFailed(stats)),
    "In Overflow": <OverflowCount count={stats.overflow} />,
    Spool: (
      <>
        {formatBytes(stats.bytes)}{" "}
        {maxSpoolMb !== null && <small>of {formatBytes(Math.round(maxSpoolMb * MB))}</small>}
      </>
    ),
  };
  return (
    <Panel title="Right now">
      <dl className={styles.figures}>
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      <div className={styles.pause}>
        <PauseControl />
        <p className="muted">Stops every delivery and replay in this workspace. Publishing goes on.</p>
      </div>
    </Panel>
  );
}
