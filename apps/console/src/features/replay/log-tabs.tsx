import type { ReplayLog } from "@respool/contracts";
import type { ReactElement } from "react";
import { useMissingGrant } from "../../api/workspace.ts";
import { useSearchParams } from "../../shared/route.ts";
import { RangePicker } from "../../shared/stats/range-picker.tsx";
import { DEFAULT_RANGE } from "../../shared/stats/ranges.ts";
import { StatsCharts } from "../../shared/stats/stats-charts.tsx";
import { SharedReasons } from "../../ui/reasons.tsx";
import { Tabs } from "../../ui/tabs.tsx";
import { LogActions } from "./log-actions.tsx";
import { LogSettings, useLogSettingsForm } from "./log-settings.tsx";
import { LoggedMessages } from "./messages/logged-messages.tsx";
import styles from "./replay.module.css";
import { useTopicsForm } from "./subscriptions/add-form.tsx";
import { Subscriptions } from "./subscriptions/subscriptions.tsx";
import { Extent } from "./summary/extent.tsx";
import { ReplayList } from "./summary/replay-list.tsx";

export function LogTabs({ log }: { log: ReplayLog }): ReactElement {
  const [{ tab, range = DEFAULT_RANGE }, setSearch] = useSearchParams("replay");
  const missingGrant = useMissingGrant("durability:write");
  // The forms are kept here, so that what is typed outlasts a look at another tab.
  const topics = useTopicsForm();
  const settings = useLogSettingsForm(log);

  const tabs = [
    {
      id: "summary",
      label: "Summary",
      content: (
        <>
          <Extent log={log} />
          <ReplayList />
        </>
      ),
    },
    {
      id: "messages",
      label: "Messages Logged",
      content: <LoggedMessages log={log} />,
    },
    {
      id: "subscriptions",
      label: "Subscriptions",
      content: <Subscriptions log={log} form={topics} />,
    },
    { id: "settings", label: "Settings", content: <LogSettings log={log} form={settings} /> },
    {
      id: "stats",
      label: "Stats",
      content: (
        <>
          <RangePicker value={range} onChange={(next) => setSearch({ range: next })} />
          <StatsCharts range={range} charts={["log"]} />
        </>
      ),
    },
  ] as const;
  const selected = tabs.find(({ id }) => id === tab) ?? tabs[0];

  return (
    <SharedReasons reasons={[missingGrant]} at="start">
      <div className={styles.tabbed}>
        <LogActions log={log} />
        <Tabs
          label="Replay log"
          tabs={tabs}
          selected={selected.id}
          onChange={(id) => setSearch({ tab: id }, { reset: true })}
        >
          {selected.content}
        </Tabs>
      </div>
    </SharedReasons>
  );
}
