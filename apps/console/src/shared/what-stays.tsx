import { type Keepers, whatStays } from "@respool/contracts";
import type { ReactElement } from "react";
import { useLiveQuery } from "../api/query.ts";
import { useWorkspace } from "../api/workspace.ts";
import { logSettingsQuery } from "./queries.ts";
import styles from "./what-stays.module.css";

/** For every dialog that deletes messages. */
export function WhatStays(choice: Pick<Keepers, "isSearch" | "isCause">): ReactElement {
  const { hasReplayLog } = useWorkspace();
  const { data: logs, error } = useLiveQuery(logSettingsQuery());
  const pending = error ? "The log settings could not be read. Logs may keep a record." : "Checking…";
  return (
    <div className={styles.stays}>
      <b>What stays elsewhere</b>
      <ul>
        {(logs ? whatStays({ logs, hasReplayLog, ...choice }) : [pending]).map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
    </div>
  );
}
