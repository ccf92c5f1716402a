import type { OverflowFilter, OverflowSummary } from "@respool/contracts";
import type { ReactElement } from "react";
import { formatCount } from "../../../ui/figures.ts";
import { SelectField } from "../../../ui/select-field.tsx";
import { useLogFilters } from "../use-log-filters.ts";
import styles from "./overflow.module.css";
import { WHY_WORDS } from "./overflow-words.ts";

/** No queue can have this name. */
const ANY = ".";

/** In order of name, so that changing counts move no option. The chosen one stays when it has emptied. */
function optionsOf<Value extends string>(
  counts: readonly (readonly [Value, number])[],
  chosen: Value | undefined,
  labelOf: (value: Value) => string,
): { value: string; label: string }[] {
  const known = new Map(counts);
  return [...new Set([...known.keys(), ...(chosen === undefined ? [] : [chosen])])]
    .sort((one, other) => labelOf(one).localeCompare(labelOf(other)))
    .map((value) => {
      const count = known.get(value);
      return {
        value,
        label: count === undefined ? labelOf(value) : `${labelOf(value)} (${formatCount(count)})`,
      };
    });
}

export function Filters({
  filter,
  summary,
}: {
  filter: OverflowFilter;
  summary: OverflowSummary;
}): ReactElement {
  const [, setFilter] = useLogFilters();
  const choose = (part: keyof OverflowFilter) => (value: string) =>
    setFilter({ [part]: value === ANY ? undefined : value });
  const queues = optionsOf(
    summary.queues.map(({ queue, count }) => [queue, count]),
    filter.queue,
    (queue) => queue,
  );
  const whys = optionsOf(
    summary.whys.map(({ why, count }) => [why, count]),
    filter.why,
    (why) => WHY_WORDS[why].label,
  );
  return (
    <div className={styles.filters}>
      <SelectField
        label="Queue"
        options={[{ value: ANY, label: "All queues" }, ...queues]}
        value={filter.queue ?? ANY}
        onChange={choose("queue")}
      />
      <SelectField
        label="Reason"
        options={[{ value: ANY, label: "All reasons" }, ...whys]}
        value={filter.why ?? ANY}
        onChange={choose("why")}
      />
    </div>
  );
}
