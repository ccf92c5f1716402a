import type { Client } from "@respool/contracts";
import type { ReactElement } from "react";
import type { QueryResult } from "../../../api/query.ts";
import { useMissingGrant } from "../../../api/workspace.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { counted } from "../../../ui/figures.ts";
import { Outcome, useRowDialogs } from "../../../ui/outcome.tsx";
import { Pager } from "../../../ui/pager.tsx";
import { Panel } from "../../../ui/panel.tsx";
import { SharedReasons } from "../../../ui/reasons.tsx";
import { SearchField } from "../../../ui/search-field.tsx";
import { Loaded } from "../../../ui/states.tsx";
import { useAnnounceChange } from "../../../ui/use-announce-change.ts";
import type { ClientPage } from "../queries.ts";
import { ClientSheet } from "./client-sheet.tsx";
import { ClientTable } from "./client-table.tsx";
import { DisconnectDialog } from "./disconnect-dialog.tsx";

const LONGEST_FILTER = 200;

export function ConnectionsTab({ reading }: { reading: QueryResult<ClientPage> }): ReactElement {
  const [{ q, cursor, client: openId }, setSearch] = useSearchParams("clients");
  const unavailable = useMissingGrant("durability:write");
  const { target, open, onDone, onClose, dismissed, outcome } = useRowDialogs<Client>(({ id }) => [id]);
  const page = reading.data;
  const isCovered = target !== null || openId !== undefined;
  const isNarrowed = (q ?? cursor) !== undefined;
  useAnnounceChange(
    JSON.stringify(page?.filter ?? null),
    page && isNarrowed ? `Connections: ${counted(page.items.length, "row")}.` : null,
  );

  const finish = (text: string): void => {
    onDone(text);
    if (openId !== undefined) void setSearch({ client: undefined }, { replace: true });
  };
  const tools = (
    <SearchField
      label="Filter by name or topic"
      value={q ?? ""}
      maxLength={LONGEST_FILTER}
      onSearch={(text) => setSearch({ q: text, cursor: undefined }, { replace: true })}
    />
  );
  return (
    <>
      <SharedReasons reasons={[unavailable]} at="start">
        <Panel title="Connections, oldest first" isFlush tools={tools}>
          <Outcome text={outcome} isCovered={isCovered} />
          <Loaded reading={reading} what="the connections">
            {({ items, nextCursor, filter }) => (
              <>
                <ClientTable
                  // The server may list a connection for a moment more, while it closes.
                  clients={items.filter(({ id }) => !dismissed.has(id))}
                  {...{ filter, dismissed }}
                  isHeld={isCovered}
                  onDisconnect={open}
                />
                <Pager
                  cursor={cursor}
                  nextCursor={nextCursor}
                  onChange={(next) => setSearch({ cursor: next })}
                />
              </>
            )}
          </Loaded>
        </Panel>
      </SharedReasons>
      {openId !== undefined && (
        <ClientSheet
          key={openId}
          id={openId}
          listed={page?.items.find(({ id }) => id === openId)}
          onDisconnect={open}
          onClose={() => setSearch({ client: undefined })}
        />
      )}
      {target && <DisconnectDialog client={target} onDone={finish} onClose={onClose} />}
    </>
  );
}
