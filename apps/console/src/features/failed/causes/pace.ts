import { countOf, readAmount } from "../../../ui/amount.ts";

export const DEFAULT_STOP_AFTER_FAILURES = 10;
const PER_SECOND = { min: 0.1, max: 1_000_000 };

export type PaceField = "perSecond" | "stopAfterFailures";

export interface Pace {
  perSecond: number | null;
  stopAfterFailures: number;
  /** While a text here cannot be read, its figure above is an earlier one, and must not be sent. */
  typedPace?: Partial<Record<PaceField, string>>;
}

export function readPace(field: PaceField, text: string): ReturnType<typeof readAmount> {
  const isSpeed = field === "perSecond";
  if (text.trim() === "") return { value: isSpeed ? null : DEFAULT_STOP_AFTER_FAILURES };
  const scale = { ...countOf("messages"), zeroAllowed: true, fractions: isSpeed || undefined } as const;
  const read = readAmount({ text, unit: "messages" }, scale);
  const speed = isSpeed && "value" in read ? read.value : null;
  return speed !== null && (speed < PER_SECOND.min || speed > PER_SECOND.max)
    ? { fault: `Enter a number from ${PER_SECOND.min} to ${PER_SECOND.max}, or none for no limit.` }
    : read;
}

/** Why no replay may start. */
export function paceFault({ typedPace = {} }: Pace): string | undefined {
  const isWrong = (field: PaceField): boolean => "fault" in readPace(field, typedPace[field] ?? "");
  if (isWrong("perSecond")) return "Correct the pace first.";
  return isWrong("stopAfterFailures") ? "Correct the stop threshold first." : undefined;
}
