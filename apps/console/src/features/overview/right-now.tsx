import { allFailed, MB } from "@respool/contracts";
import { OctagonPause } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useMissingGrant, useWorkspace } from "../../api/workspace.ts";
import { OverflowCount } from "../../shared/overflow-link.tsx";
import { useSetPaused } from "../../shared/use-set-paused.ts";
import { Button, ButtonRow } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { counted, formatBytes, formatCount } from "../../ui/figures.ts";
import { ErrorNotice } from "../../ui/notice.tsx";
import { Panel } from "../../ui/panel.tsx";
import styles from "./overview.module.css";

function PauseDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { name, stats } = useWorkspace();
  const setPaused = useSetPaused(onClose);
  return (
    <Dialog title={`Pause all delivery in ${name}?`} onClose={onClose}>
      <p>
        This stops every delivery from its {counted(stats.queues, "queue")}, and every replay, until someone
        resumes. It outlasts a restart.
      </p>
      <p>
        <b>Publishing goes on</b>, so the queues keep filling. A message that expires meanwhile becomes a
        failed message, and is not dropped.
      </p>
      <ErrorNotice error={setPaused.error} />
      <ButtonRow align="end">
        <Button onPress={onClose}>Keep delivering</Button>
        <Button variant="primary" isBusy={setPaused.isBusy} onPress={() => setPaused.run(true)}>
          Pause all delivery
        </Button>
      </ButtonRow>
    </Dialog>
  );
}

function PauseControl(): ReactElement {
  const { paused } = useWorkspace();
  const missingGrant = useMissingGrant("durability:write");
  const [isAsking, setIsAsking] = useState(false);
  return (
    <>
      <Button
        unavailable={
          missingGrant ?? (paused ? "It is on already. Resume delivery in the banner above." : undefined)
        }
        onPress={() => setIsAsking(true)}
      >
        <OctagonPause aria-hidden />
        Emergency pause
      </Button>
      {isAsking && <PauseDialog onClose={() => setIsAsking(false)} />}
    </>
  );
}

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
