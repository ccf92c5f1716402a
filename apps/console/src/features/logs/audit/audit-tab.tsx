import type { AuditEntry } from "@respool/contracts";
import { SearchX } from "lucide-react";
import type { ReactElement } from "react";
import { type QueryResult, useLiveQuery } from "../../../api/query.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { TimeRange } from "../../../shared/time-range.tsx";
import { Button } from "../../../ui/button.tsx";
import { counted, formatCount } from "../../../ui/figures.ts";
import { PageHeader } from "../../../ui/page-header.tsx";
import { Pager } from "../../../ui/pager.tsx";
import { Panel } from "../../../ui/panel.tsx";
import { SearchField } from "../../../ui/search-field.tsx";
import { SelectField } from "../../../ui/select-field.tsx";
import { EmptyState, Loaded } from "../../../ui/states.tsx";
import { type Column, Table } from "../../../ui/table.tsx";
import { Time } from "../../../ui/time.tsx";
import { useAnnounceChange } from "../../../ui/use-announce-change.ts";
import styles from "../logs.module.css";
import { type AuditPage, auditQuery } from "../queries.ts";
import { useLogFilters } from "../use-log-filters.ts";
import { actionOptions, actionWords, KIND_OPTIONS, kindOf } from "./action-words.ts";

const ANY = "any";

function AuditFilters(): ReactElement {
  const [{ actor = "", action, q = "", from, before }, setFilter] = useLogFilters();
  const kind = action === undefined ? undefined : kindOf(action);
  return (
    <>
      <div className={styles.filters}>
        <SearchField
          label="Who"
          value={actor}
          maxLength={200}
          onSearch={(text) => setFilter({ actor: text })}
        />
        <SelectField
          label="Kind of action"
          isLabelHidden
          options={[{ value: ANY, label: "Every kind" }, ...KIND_OPTIONS]}
          value={kind ?? ANY}
          onChange={(next) => setFilter({ action: next === ANY ? undefined : next })}
        />
        <SelectField
          label="Action"
          isLabelHidden
          options={[{ value: ANY, label: "Every action" }, ...actionOptions(kind)]}
          value={action === undefined || action === kind ? ANY : action}
          onChange={(next) => setFilter({ action: next === ANY ? kind : next })}
        />
        <SearchField label="Target" value={q} maxLength={200} onSearch={(text) => setFilter({ q: text })} />
      </div>
      <div className={styles.inset}>
        <TimeRange from={from} before={before} onChange={setFilter} />
      </div>
    </>
  );
}

const COLUMNS: readonly Column<AuditEntry>[] = [
  {
    header: "Action",
    isRowHeader: true,
    cell: ({ action }) => <b className={styles.lines}>{actionWords(action)}</b>,
  },
  {
    header: "Target",
    kind: "fill",
    isLabelled: true,
    cell: ({ target }) => <span className={styles.lines}>{target}</span>,
  },
  {
    header: "Messages",
    kind: "number",
    isLabelled: true,
    cell: ({ count }) => (count === null ? <span className="muted">–</span> : formatCount(count)),
  },
  { header: "Who", isLabelled: true, cell: ({ actor }) => <span className={styles.lines}>{actor}</span> },
  { header: "When", isLabelled: true, cell: ({ at }) => <Time at={at} /> },
];

function useAudit(): QueryResult<AuditPage> {
  return useLiveQuery(auditQuery(useWorkspace().name, useSearchParams("logs")[0]));
}

function sentenceOf({ items, nextCursor, filter, isNarrowed }: AuditPage): string {
  const isPart = nextCursor !== null || filter.cursor !== undefined;
  const entries = isNarrowed
    ? counted(items.length, "entry matches", "entries match")
    : counted(items.length, "entry", "entries");
  return `${entries}${isPart ? " on this page" : ""}.`;
}

export function AuditHeader(): ReactElement {
  const page = useAudit().data;
  const latest = page?.filter.cursor === undefined ? page?.items[0] : undefined;
  return (
    <PageHeader
      title="Logs"
      sentence={page ? sentenceOf(page) : "Who did what"}
      aside={
        latest && `The latest: ${actionWords(latest.action).replace(/^./, (first) => first.toLowerCase())}.`
      }
    />
  );
}

function NoEntries({ page: { nextCursor, isNarrowed } }: { page: AuditPage }): ReactElement {
  const [{ node }, setSearch] = useSearchParams("logs");
  if (nextCursor !== null) {
    return (
      <EmptyState icon={SearchX} title="No match so far">
        A long trail is searched a part at a time. The next page searches further back.
      </EmptyState>
    );
  }
  if (!isNarrowed)
    return (
      <EmptyState title="Nothing is recorded">
        Each change, replay, trim and discard will show here.
      </EmptyState>
    );
  return (
    <EmptyState
      icon={SearchX}
      title="No such entry"
      action={
        <Button onPress={() => setSearch({ tab: "audit", node }, { reset: true })}>Clear the filters</Button>
      }
    />
  );
}

export function AuditTab(): ReactElement {
  const [{ cursor }, setSearch] = useSearchParams("logs");
  const reading = useAudit();
  const view = JSON.stringify(reading.data?.filter ?? null);
  useAnnounceChange(view, reading.data?.isNarrowed ? sentenceOf(reading.data) : null);
  return (
    <Panel
      title="Audit trail, newest first"
      subtitle="What the broker did because of a setting is recorded under “policy”."
      isFlush
    >
      <AuditFilters />
      <Loaded reading={reading} what="the audit trail">
        {(page) => (
          <div className={styles.rows}>
            <Table
              label="Audit trail"
              columns={COLUMNS}
              items={page.items}
              keyOf={({ id }) => id}
              view={view}
              empty={<NoEntries page={page} />}
            />
            <Pager
              cursor={cursor}
              nextCursor={page.nextCursor}
              onChange={(next) => setSearch({ cursor: next })}
            />
          </div>
        )}
      </Loaded>
    </Panel>
  );
}
