import { type CalendarDate, getLocalTimeZone, parseAbsolute, toCalendarDate } from "@internationalized/date";
import { type ReactElement, useId, useState } from "react";
import fieldStyles from "../field.module.css";
import type { FieldProps } from "../field.tsx";
import { useTimeZone } from "../time.tsx";
import { CalendarPopover } from "./calendar-popover.tsx";
import { occurrenceOf, offsetAt, wallClockAt } from "./clock-change.ts";
import { ClockChangeNote } from "./clock-change-note.tsx";
import { DateSegments, type Edit } from "./date-segments.tsx";
import styles from "./date-time.module.css";
import { digitsOf, readTime } from "./typed-time.ts";

export interface DateTimeFieldProps extends Pick<FieldProps, "label" | "error"> {
  /**
   * An ISO 8601 time. It must follow `onChange` in the same render, or typing would be undone. It is null also
   * while what is typed is no time, and then the `Form` around it does not submit.
   */
  value: string | null;
  onChange: (value: string | null) => void;
}

interface Typed extends Edit {
  zone: string;
  /** Null while the digits stand for no moment. */
  at: number | null;
}

export function DateTimePicker({ label, error, value, onChange }: DateTimeFieldProps): ReactElement {
  const id = useId();
  const zone = useTimeZone() ?? getLocalTimeZone();
  const at = value === null ? null : Date.parse(value);
  // A skipped time cannot be had back from its moment, and the digits would change under the typist.
  const [typed, setTyped] = useState<Typed | null>(null);
  const [isFinished, setIsFinished] = useState(false);
  const shown: Edit =
    typed?.at === at && (at === null || typed.zone === zone)
      ? typed
      : { digits: digitsOf(at === null ? null : wallClockAt(at, zone)) };
  const reading = readTime(shown);
  const wall = "wall" in reading ? reading.wall : null;
  const fault = "fault" in reading ? reading.fault : error;
  const isHint = "fault" in reading && reading.isUnfinished && !isFinished;
  const isInvalid = fault !== undefined && !isHint;

  const choose = (moment: number): void => onChange(new Date(moment).toISOString());
  const edit = (next: Edit): void => {
    const read = readTime(next);
    const moment = "wall" in read && read.wall && !next.isMidway ? occurrenceOf(read.wall, zone).at : null;
    setTyped({ ...next, zone, at: moment });
    setIsFinished(false);
    if (moment === null) onChange(null);
    else choose(moment);
  };
  const finish = (): void => {
    if (shown.isMidway) edit({ digits: shown.digits });
    setIsFinished(true);
  };
  const pasteMoment = (text: string): boolean => {
    try {
      choose(parseAbsolute(text, zone).set({ millisecond: 0 }).toDate().getTime());
      return true;
    } catch {
      return false;
    }
  };
  const pickDay = (day: CalendarDate): void =>
    edit({ digits: [...day.toString().split("-"), ...shown.digits.slice(3)] });
  const offset = zone === "UTC" ? "" : ` (${offsetAt(at ?? Date.now(), zone)})`;

  return (
    <div className={styles.whole}>
      <div className={fieldStyles.field} data-unreadable={"fault" in reading || undefined}>
        <span id={`${id}-label`} className={fieldStyles.label}>
          {label}
        </span>
        {/* biome-ignore lint/a11y/useSemanticElements: a fieldset cannot have its legend outside its border */}
        <div
          role="group"
          aria-labelledby={`${id}-label`}
          aria-describedby={`${id}-zone ${id}-fault`}
          className={`${fieldStyles.input} ${styles.box}`}
          data-invalid={isInvalid || undefined}
        >
          <DateSegments
            {...{ label, isInvalid }}
            describedBy={`${id}-zone ${id}-fault`}
            digits={shown.digits}
            today={digitsOf(wallClockAt(Date.now(), zone))}
            onEdit={edit}
            onPaste={pasteMoment}
            onFinish={finish}
          />
          <CalendarPopover label={label} value={wall && toCalendarDate(wall)} onChange={pickDay} />
        </div>
        <span id={`${id}-zone`} className={fieldStyles.description}>
          Time zone: {zone}
          {offset}
        </span>
        {fault !== undefined && (
          <span
            key={String(isHint)}
            id={`${id}-fault`}
            role={isHint ? undefined : "alert"}
            className={isHint ? fieldStyles.description : fieldStyles.error}
          >
            {fault}
          </span>
        )}
      </div>
      {wall && at !== null && <ClockChangeNote wall={wall} zone={zone} at={at} onChoose={choose} />}
    </div>
  );
}
