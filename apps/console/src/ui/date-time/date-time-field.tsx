import { lazy, type ReactElement, Suspense } from "react";
import fieldStyles from "../field.module.css";
import type { FieldProps } from "../field.tsx";

export interface DateTimeFieldProps extends Pick<FieldProps, "label" | "error"> {
  /**
   * An ISO 8601 time. It must follow `onChange` in the same render, or typing would be undone. It is null also
   * while what is typed is no time, and then the `Form` around it does not submit.
   */
  value: string | null;
  onChange: (value: string | null) => void;
}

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
