import { Pause, Play } from "lucide-react";
import type { ReactElement } from "react";
import { connection, liveStatusOf } from "../api/connection.ts";
import { useStore } from "../api/store.ts";
import { Button } from "./button.tsx";
import styles from "./page-header.module.css";
import { Time } from "./time.tsx";

const WORDS = {
  connecting: { lead: "", alone: "Connecting…" },
  live: { lead: "Live, updated", alone: "Live" },
  paused: { lead: "Updates paused at", alone: "Updates paused" },
  "not-current": { lead: "Not current: last answer", alone: "Not current: no answer yet" },
} as const;

export function Stamp(): ReactElement {
  const state = useStore(connection, (all) => all);
  const status = liveStatusOf(state);
  const { lead, alone } = WORDS[status];
  return (
    <div className={styles.stamp} data-status={status}>
      <p>
        {state.answeredAt === null ? (
          alone
        ) : (
          <>
            {lead} <Time at={state.answeredAt} />
          </>
        )}
      </p>
      <Button
        variant="quiet"
        size="small"
        aria-label={state.areUpdatesPaused ? "Resume updates" : "Pause updates"}
        onPress={() => connection.update({ areUpdatesPaused: !state.areUpdatesPaused })}
      >
        {state.areUpdatesPaused ? <Play aria-hidden /> : <Pause aria-hidden />}
      </Button>
    </div>
  );
}
