import { lazy, type ReactElement, Suspense } from "react";
import fieldStyles from "../field.module.css";
import type { DateTimeFieldProps } from "./date-time-picker.tsx";

const Picker = lazy(async () => ({ default: (await import("./date-time-picker.tsx")).DateTimePicker }));

/** A moment to the second, in the zone of the local/UTC switch. The calendar's code is fetched on first use. */
export function DateTimeField(props: DateTimeFieldProps): ReactElement {
  const standIn = (
    <div className={fieldStyles.field}>
      <span className={fieldStyles.label}>{props.label}</span>
      <span className={fieldStyles.input} />
      <span className={fieldStyles.description}>Loading the calendar…</span>
    </div>
  );
  return (
    <Suspense fallback={standIn}>
      <Picker {...props} />
    </Suspense>
  );
}
