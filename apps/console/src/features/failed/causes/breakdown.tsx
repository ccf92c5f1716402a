import { type Cause, type CauseBreakdown, causeSize } from "@respool/contracts";
import type { ReactElement } from "react";
import { ToggleButton } from "react-aria-components";
import { useLiveQuery } from "../../../api/query.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { TimeChart } from "../../../ui/chart/time-chart.tsx";
import { counted, formatCount } from "../../../ui/figures.ts";
import { Part, Stack } from "../../../ui/panel.tsx";
import { Loaded } from "../../../ui/states.tsx";
import { breakdownQuery } from "../queries.ts";
import styles from "./breakdown.module.css";

function Values({ values, distinctValues }: CauseBreakdown): ReactElement {
  const [search, setSearch] = useSearchParams("failed");
  if (values.length === 0) return <p>No value was found in these errors.</p>;
  return (
    <>
      <ul className={styles.values}>
        {values.map(({ value, count }) => (
          <li key={value}>
            <ToggleButton
              className={styles.value}
              aria-label={`${value}: ${counted(count, "message")}`}
              isSelected={search.value === value}
              onChange={(isOn) =>
                setSearch({ value: isOn ? value : undefined, q: undefined, cursor: undefined })
              }
            >
              <code>{value}</code> <b>{formatCount(count)}</b>
            </ToggleButton>
          </li>
        ))}
      </ul>
      <p className="muted">
        {distinctValues > values.length &&
          `The ${values.length} most frequent of ${formatCount(distinctValues)}. `}
        Choose one to list only its messages below.
      </p>
    </>
  );
}

export function Breakdown({ cause }: { cause: Cause }): ReactElement {
  const reading = useLiveQuery(breakdownQuery(useWorkspace().name, cause.id));
  return (
    <Loaded reading={reading} what="the times and values">
      {(breakdown) => (
        <Stack>
          {!breakdown.isComplete && (
            <p>
              These figures cover the oldest <b>{formatCount(breakdown.covered)}</b> of its{" "}
              {counted(causeSize(cause), "message")}.
            </p>
          )}
          <Part title="When they failed">
            <TimeChart
              label="this cause’s failures"
              empty="None is left."
              kind="bars"
              unit="count"
              stepMs={breakdown.stepMs}
              series={[
                { key: "failed", label: "Failed", color: "orange", figure: formatCount(breakdown.covered) },
              ]}
              points={breakdown.steps.map(({ at, count }) => ({
                at: Date.parse(at),
                values: { failed: count },
              }))}
            />
          </Part>
          <Part title="Values in the errors">
            <Values {...breakdown} />
          </Part>
        </Stack>
      )}
    </Loaded>
  );
}
