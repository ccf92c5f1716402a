import type { ReactElement } from "react";
import { useLiveQuery } from "../../api/query.ts";
import { useWorkspace } from "../../api/workspace.ts";
import { useSearchParams } from "../../shared/route.ts";
import { PageHeader } from "../../ui/page-header.tsx";
import { Tabs } from "../../ui/tabs.tsx";
import { ConnectionsTab } from "./connections/connections-tab.tsx";
import { ProfilesTab } from "./profiles/profiles-tab.tsx";
import { clientsQuery } from "./queries.ts";
import { asideOf, sentenceOf } from "./wording.ts";

const TABS = [
  { id: "connections", label: "Connections" },
  { id: "profiles", label: "Profiles" },
] as const;

function Clients(): ReactElement {
  const [{ tab, q, cursor }, setSearch] = useSearchParams("clients");
  const isProfiles = tab === "profiles";
  const reading = useLiveQuery(clientsQuery(useWorkspace().name, isProfiles ? {} : { q, cursor }));
  const page = reading.data;
  return (
    <>
      <PageHeader
        title="Clients"
        sentence={page ? sentenceOf(page.total) : "Who is connected"}
        aside={page && asideOf(page.items)}
      />
      <Tabs
        label="Clients"
        tabs={TABS}
        selected={isProfiles ? "profiles" : "connections"}
        onChange={(id) => setSearch({ tab: id === "profiles" ? id : undefined }, { reset: true })}
      >
        {isProfiles ? <ProfilesTab /> : <ConnectionsTab reading={reading} />}
      </Tabs>
    </>
  );
}

/** Another workspace's rows must not stand in for this one's while they load. */
export function ClientsScreen(): ReactElement {
  return <Clients key={useWorkspace().name} />;
}
