import type { Workspace } from "@respool/contracts";
import type { ReactElement } from "react";
import { useMissingGrant, useWorkspace } from "../../api/workspace.ts";
import { useSearchParams } from "../../shared/route.ts";
import { quotaText } from "../../shared/stats/spool.ts";
import { amountText, TIME } from "../../ui/amount.ts";
import { PageHeader } from "../../ui/page-header.tsx";
import { useSettingsForm } from "../../ui/settings-form.tsx";
import { Tabs } from "../../ui/tabs.tsx";
import { AlertsSection } from "./alerts/alerts-section.tsx";
import { CreateWorkspace, useNewWorkspaceForm } from "./create-workspace.tsx";
import { ExpiryForm, expirySchema } from "./expiry-form.tsx";
import { OverflowForm, overflowSchema } from "./overflow-form.tsx";
import styles from "./settings.module.css";
import { SourcesSection } from "./sources/sources-section.tsx";
import { SpoolForm, spoolSchema } from "./spool-form.tsx";
import { WorkspaceList } from "./workspace-list.tsx";

const TABS = [
  { id: "expiry", label: "Expiry" },
  { id: "spool", label: "Spool" },
  { id: "overflow", label: "Overflow" },
  { id: "sources", label: "Sources" },
  { id: "alerts", label: "Alerts" },
  { id: "workspaces", label: "Workspaces" },
] as const;

function spoolSentence({ stats, maxSpoolMb }: Workspace): string {
  if (maxSpoolMb !== null) return `The spool holds ${quotaText(stats.bytes, maxSpoolMb)}.`;
  return `The spool ${stats.bytes === 0 ? "is empty" : `holds ${quotaText(stats.bytes, null)}`}, with no quota.`;
}

function expirySentence({ expiry: { defaultTtlMs } }: Workspace): string {
  return defaultTtlMs === 0
    ? "There is no default TTL."
    : `The default TTL is ${amountText(defaultTtlMs, TIME)}.`;
}

export function SettingsScreen(): ReactElement {
  const workspace = useWorkspace();
  const [{ tab = "expiry" }, setSearch] = useSearchParams("settings");
  // The forms are kept here, so that what is typed outlasts a look at another tab.
  const options = { unavailable: useMissingGrant("config:write") };
  const expiry = useSettingsForm(expirySchema, workspace, options);
  const spool = useSettingsForm(spoolSchema, workspace, options);
  const overflow = useSettingsForm(overflowSchema, workspace, options);
  const newWorkspace = useNewWorkspaceForm();
  return (
    <>
      <PageHeader title="Settings" sentence={spoolSentence(workspace)} aside={expirySentence(workspace)} />
      <Tabs
        label="Settings"
        tabs={TABS}
        selected={tab}
        onChange={(id) => setSearch({ tab: id }, { reset: true })}
      >
        {tab === "expiry" && <ExpiryForm form={expiry} />}
        {tab === "spool" && <SpoolForm form={spool} />}
        {tab === "overflow" && <OverflowForm form={overflow} />}
        {tab === "sources" && <SourcesSection />}
        {tab === "alerts" && <AlertsSection />}
        {tab === "workspaces" && (
          <div className={styles.workspaces}>
            <WorkspaceList />
            <CreateWorkspace form={newWorkspace} />
          </div>
        )}
      </Tabs>
    </>
  );
}
