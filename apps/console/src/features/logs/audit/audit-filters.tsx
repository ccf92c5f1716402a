import type { ReactElement } from "react";
import { TimeRange } from "../../../shared/time-range.tsx";
import { SearchField } from "../../../ui/search-field.tsx";
import { SelectField } from "../../../ui/select-field.tsx";
import styles from "../logs.module.css";
import { useLogFilters } from "../use-log-filters.ts";
import { actionOptions, KIND_OPTIONS, kindOf } from "./action-words.ts";

const ANY = "any";

export function AuditFilters(): ReactElement {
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
