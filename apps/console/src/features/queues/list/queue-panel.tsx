import { LIMITS } from "@respool/contracts";
import { useNavigate } from "@tanstack/react-router";
import { Plus } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { QueryResult } from "../../../api/query.ts";
import { useMissingGrant } from "../../../api/workspace.ts";
import { Button } from "../../../ui/button.tsx";
import { counted } from "../../../ui/figures.ts";
import { Pager } from "../../../ui/pager.tsx";
import { Panel } from "../../../ui/panel.tsx";
import { SharedReasons } from "../../../ui/reasons.tsx";
import { SearchField } from "../../../ui/search-field.tsx";
import { Loaded } from "../../../ui/states.tsx";
import { useAnnounceChange } from "../../../ui/use-announce-change.ts";
import { useQueueActions } from "../actions/use-queue-actions.tsx";
import { NOUNS } from "../nouns.ts";
import type { ListView, QueuePage } from "../queries.ts";
import { SelectionBar } from "../selection-bar.tsx";
import { tabOf, useListView } from "./list-view.tsx";
import { QueueTable } from "./queue-table.tsx";

/** Completes "Queues, …". */
const SORT_WORDS: Record<ListView["sort"], Record<ListView["order"], string>> = {
  name: { asc: "by name", desc: "by name, backwards" },
  waiting: { asc: "fewest waiting first", desc: "most waiting first" },
  oldest: { asc: "shortest wait first", desc: "longest wait first" },
  consumers: { asc: "fewest consumers first", desc: "most consumers first" },
  failed: { asc: "fewest failures first", desc: "most failures first" },
  bytes: { asc: "smallest first", desc: "largest first" },
  replay: { asc: "running replays last", desc: "running replays first" },
};

export function QueuePanel({ reading }: { reading: QueryResult<QueuePage> }): ReactElement {
  const [{ type, sort, order, q, cursor }, setView] = useListView();
  const navigate = useNavigate({ from: "/w/$workspace/queues" });
  const unavailable = useMissingGrant("config:write");
  const noun = NOUNS[type];
  const title = `${type === "queue" ? "Queues" : "Topic endpoints"}, ${SORT_WORDS[sort][order]}`;

  const [names, setNames] = useState<readonly string[]>([]);
  const [deletions, setDeletions] = useState(0);
  const shown = reading.data?.items ?? [];
  // An action touches no queue that a filter or another page has put out of sight.
  const chosen = shown.filter(({ name }) => names.includes(name));
  const { menu, reports, dialog } = useQueueActions({
    chosen,
    shown,
    whyNone: `Select a ${noun} first.`,
    onDeleted() {
      setNames([]);
      setDeletions(deletions + 1);
    },
  });

  const view = JSON.stringify(reading.data?.view ?? null);
  const isNarrowed = (q ?? cursor) !== undefined || sort !== "name" || order !== "asc";
  useAnnounceChange(view, isNarrowed ? `${title}: ${counted(shown.length, "row")}.` : null);

  const tools = (
    <>
      <SearchField
        label="Filter by name"
        value={q ?? ""}
        maxLength={LIMITS.nameBytes}
        onSearch={(text) => setView({ q: text }, { replace: true })}
      />
      <Button
        variant="primary"
        unavailable={unavailable}
        onPress={() => navigate({ search: { tab: tabOf(type), view: "new" } })}
      >
        <Plus aria-hidden />
        New {noun}
      </Button>
    </>
  );
  return (
    <SharedReasons reasons={[unavailable]} at="start">
      <Panel title={title} isFlush tools={tools}>
        <SelectionBar
          hasRows={shown.length > 0}
          count={chosen.length}
          isPageSelected={shown.length > 0 && chosen.length === shown.length}
          onSelectPage={(isOn) => setNames(isOn ? shown.map(({ name }) => name) : [])}
          onClear={() => setNames([])}
          result={reports}
        >
          {menu}
        </SelectionBar>
        <Loaded reading={reading} what={`the ${noun}s`}>
          {({ items, nextCursor }) => (
            <>
              <QueueTable
                queues={items}
                view={`${view} ${deletions}`}
                chosen={chosen}
                onChoose={(name, isOn) =>
                  setNames(isOn ? [...names, name] : names.filter((one) => one !== name))
                }
              />
              <Pager cursor={cursor} nextCursor={nextCursor} onChange={(next) => setView({ cursor: next })} />
            </>
          )}
        </Loaded>
      </Panel>
      {dialog}
    </SharedReasons>
  );
}
