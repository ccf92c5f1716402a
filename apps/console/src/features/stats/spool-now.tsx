import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { useLiveQuery } from "../../api/query.ts";
import { useWorkspace } from "../../api/workspace.ts";
import { type Size, SizeBars } from "../../shared/stats/size-bars.tsx";
import { quotaText } from "../../shared/stats/spool.ts";
import { SpoolHolders } from "../../shared/stats/spool-holders.tsx";
import { Panel } from "../../ui/panel.tsx";
import { EmptyState, Loaded } from "../../ui/states.tsx";
import { largestQueuesQuery } from "./queries.ts";
import styles from "./stats.module.css";

function LargestQueues(): ReactElement {
  const { name: workspace, stats } = useWorkspace();
  const reading = useLiveQuery(largestQueuesQuery(workspace));
  return (
    <Loaded reading={reading} what="the largest queues">
      {({ items }) => {
        const sizes = items
          .filter((queue) => queue.stats.bytes > 0)
          .map(
            ({ name, stats: { bytes } }): Size => ({
              name,
              bytes,
              color: "blue",
              link: (
                <Link to="/w/$workspace/queues/$name" params={{ workspace, name }}>
                  {name}
                </Link>
              ),
            }),
          );
        if (sizes.length === 0) return <EmptyState title="No queue holds anything" />;
        return <SizeBars label="Largest queues" sizes={sizes} wholeBytes={stats.queuedBytes} />;
      }}
    </Loaded>
  );
}

export function SpoolNow(): ReactElement {
  const { stats, maxSpoolMb } = useWorkspace();
  return (
    <div className={styles.spool}>
      <Panel
        title="What fills the spool now"
        subtitle={`${quotaText(stats.bytes, maxSpoolMb)} in use${maxSpoolMb === null ? ", with no quota" : ""}`}
      >
        <SpoolHolders />
      </Panel>
      <Panel title="Largest queues" subtitle="By the bodies of their waiting and in-flight messages">
        <LargestQueues />
      </Panel>
    </div>
  );
}
