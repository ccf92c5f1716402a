import type { ReplayLog } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { useMissingGrant } from "../../../api/workspace.ts";
import { counted } from "../../../ui/figures.ts";
import { Notice } from "../../../ui/notice.tsx";
import { SharedReasons } from "../../../ui/reasons.tsx";
import { logsNothing } from "../log-sentence.ts";
import styles from "../replay.module.css";
import { AddForm, type TopicsForm } from "./add-form.tsx";
import { SubscriptionList } from "./subscription-list.tsx";

function FilterNotice({ log }: { log: ReplayLog }): ReactElement {
  const settings = (
    <Link from="/w/$workspace/replay" search={{ tab: "settings" }}>
      Settings
    </Link>
  );
  if (!log.topicFilterEnabled) {
    return (
      <Notice>
        <p>
          <b>The topic filter is off,</b> so every topic is logged and these subscriptions have no effect.
          Turn it on under {settings}.
        </p>
      </Notice>
    );
  }
  return logsNothing(log) ? (
    <Notice tone="warning">
      <p>
        <b>
          The topic filter is on and {log.subscriptions.length === 0 ? "empty" : "only excludes"}, so nothing
          is logged.
        </b>{" "}
        Add a topic to log, or turn the filter off under {settings}.
      </p>
    </Notice>
  ) : (
    <Notice tone="good">
      <p>
        <b>The topic filter is on.</b> Only what matches is logged, and the rest is still delivered.
        {log.totals.filteredOut > 0 &&
          ` So far it has left out ${counted(log.totals.filteredOut, "message")}.`}
      </p>
    </Notice>
  );
}

export function Subscriptions({ log, form }: { log: ReplayLog; form: TopicsForm }): ReactElement {
  return (
    <SharedReasons reasons={[useMissingGrant("config:write")]} at="start">
      <FilterNotice log={log} />
      <div className={`${styles.pair} ${styles.uneven}`}>
        <SubscriptionList all={log.subscriptions} />
        <AddForm form={form} />
      </div>
    </SharedReasons>
  );
}
