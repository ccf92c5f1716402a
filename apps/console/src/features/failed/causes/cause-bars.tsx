import { type Cause, causeSize } from "@respool/contracts";
import { type ReactElement, useState } from "react";
import { RadioButton, RadioField, RadioGroup } from "react-aria-components";
import { Template } from "../../../shared/error-template.tsx";
import { formatCount } from "../../../ui/figures.ts";
import { useSteadyRows } from "../../../ui/use-steady-rows.ts";
import { KindLabel } from "../labels.tsx";
import { spokenCause } from "../wording.ts";
import styles from "./cause-bars.module.css";

interface BarProps {
  cause: Cause;
  largest: number;
  onTap: () => void;
}

function stateOf(cause: Cause): string | undefined {
  const { job, test, cameBackAt } = cause;
  if (job?.state === "running") return job.type === "cause-replay" ? "Replaying" : "Discarding";
  if (test?.state === "waiting") return "Testing";
  if (causeSize(cause) === 0) return "Cleared";
  return cameBackAt ? "Came back" : undefined;
}

function Bar({ cause, largest, onTap }: BarProps): ReactElement {
  // A screen reader would read the whole name again at each change of the count.
  const [nameAtFocus, setNameAtFocus] = useState<string | null>(null);
  const state = stateOf(cause);
  return (
    <RadioField
      value={cause.id}
      aria-label={nameAtFocus ?? spokenCause(cause)}
      onFocusChange={(hasFocus) => setNameAtFocus(hasFocus ? spokenCause(cause) : null)}
      onPress={({ pointerType }) => pointerType !== "keyboard" && pointerType !== "virtual" && onTap()}
      data-row
    >
      <RadioButton className={styles.cause}>
        <span className={styles.face} data-kind={cause.kind} aria-hidden>
          <Template text={cause.template} />
          <b className={styles.count}>{formatCount(causeSize(cause))}</b>
          <span
            className={styles.bar}
            data-empty={causeSize(cause) === 0 || undefined}
            style={{ width: causeSize(cause) === 0 ? "100%" : `${(100 * causeSize(cause)) / largest}%` }}
          />
          <small>
            <span>
              {causeSize(cause) > 0 && (
                <>
                  <KindLabel kind={cause.kind} /> ·{" "}
                </>
              )}
              {cause.queue}
              {cause.output !== cause.queue && ` → ${cause.output}`}
            </span>
            {state && <b>{state}</b>}
          </small>
        </span>
      </RadioButton>
    </RadioField>
  );
}

interface Props {
  causes: Cause[];
  /** No cause lies beyond these, so one that has left the list is empty. */
  isComplete: boolean;
  selectedId: string | undefined;
  onSelect: (id: string) => void;
  onTap: () => void;
}

export function CauseBars({ causes, isComplete, selectedId, onSelect, onTap }: Props): ReactElement {
  const { rows, holdProps } = useSteadyRows(causes, { keyOf: ({ id }) => id });
  const shown = rows.map(({ item, isGone }) =>
    isGone && isComplete ? { ...item, count: 0, overflow: 0, job: null } : item,
  );
  const largest = Math.max(...shown.map(causeSize));
  return (
    <div {...holdProps}>
      <RadioGroup
        aria-label="Causes"
        value={shown.find(({ id }) => id === selectedId)?.id ?? null}
        onChange={onSelect}
      >
        {shown.map((cause) => (
          <Bar key={cause.id} cause={cause} largest={largest} onTap={onTap} />
        ))}
      </RadioGroup>
    </div>
  );
}
