import type { ReactElement } from "react";
import { useWorkspace } from "../../api/workspace.ts";
import { useLogTroubles } from "../../shared/log-troubles.ts";
import { useSearchParams } from "../../shared/route.ts";
import { Notice } from "../../ui/notice.tsx";
import { PageHeader } from "../../ui/page-header.tsx";
import { Tabs } from "../../ui/tabs.tsx";
import { AuditHeader, AuditTab } from "./audit/audit-tab.tsx";
import { EventsHeader, EventsTab } from "./events/events-tab.tsx";
import { NodesHeader, NodesTab } from "./nodes/nodes-tab.tsx";
import { absenceOf, OfChosenNode } from "./nodes/of-chosen-node.tsx";
import { useChosenNode } from "./nodes/use-chosen-node.ts";
import { OverflowHeader, OverflowTab } from "./overflow/overflow-tab.tsx";
import { SettingsHeader, SettingsTab } from "./settings/settings-tab.tsx";
import { DeliveryHeader, DeliveryTab } from "./tasks/delivery-tab.tsx";
import { SyncHeader, SyncTab } from "./tasks/sync-tab.tsx";

function TroubleNotices(): ReactElement[] {
  return (useLogTroubles().data ?? []).map(({ key, isOngoing, title, detail }) => (
    <Notice key={key} tone={isOngoing ? "danger" : "warning"}>
      <p>
        <b>{title}.</b> {detail}
      </p>
    </Notice>
  ));
}

/** Each tab opens with a sentence of its own, in its `Header`. */
const TABS = [
  { id: "events", label: "Event log", Header: EventsHeader, Body: EventsTab },
  { id: "delivery", label: "Delivery tasks", Header: DeliveryHeader, Body: DeliveryTab },
  { id: "sync", label: "Sync tasks", Header: SyncHeader, Body: SyncTab },
  { id: "nodes", label: "Nodes", Header: NodesHeader, Body: NodesTab },
  { id: "overflow", label: "Overflow", Header: OverflowHeader, Body: OverflowTab },
  { id: "audit", label: "Audit trail", Header: AuditHeader, Body: AuditTab },
  { id: "settings", label: "Log settings", Header: SettingsHeader, Body: SettingsTab },
] as const;

function Logs(): ReactElement {
  const [{ tab, node, message }, setSearch] = useSearchParams("logs");
  const { id, Header, Body } = TABS.find((one) => one.id === tab) ?? TABS[0];
  // One message's steps come from all nodes.
  const isOfOneNode = id === "delivery" || id === "sync" || (id === "events" && !message?.trim());
  const absence = absenceOf(useChosenNode());
  return (
    <>
      {isOfOneNode && absence ? <PageHeader title="Logs" sentence={absence} /> : <Header />}
      <TroubleNotices />
      <Tabs
        label="Logs"
        tabs={TABS}
        selected={id}
        onChange={(next) => setSearch({ tab: next, node }, { reset: true })}
      >
        <OfChosenNode isOff={!isOfOneNode}>
          <Body />
        </OfChosenNode>
      </Tabs>
    </>
  );
}

/** Another workspace's rows must not stand in for this one's while they load. */
export function LogsScreen(): ReactElement {
  return <Logs key={useWorkspace().name} />;
}
