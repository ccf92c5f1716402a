import type { ReactElement } from "react";
import { counted } from "../../../ui/figures.ts";
import { FieldGrid } from "../../../ui/form.tsx";
import { LazyDisclosure } from "../../../ui/lazy-disclosure.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { DEFAULT_STOP_AFTER_FAILURES, type Pace, type PaceField, paceFault, readPace } from "./pace.ts";

export function PaceFields({
  options,
  isInOrder,
}: {
  options: Pace & { change: (change: Partial<Pace>) => void };
  isInOrder: boolean;
}): ReactElement {
  const { perSecond, stopAfterFailures, typedPace, change } = options;
  const pace = perSecond === null ? "Full speed" : `${perSecond.toLocaleString("en-US")} a second`;
  const stopAfter = isInOrder ? 1 : stopAfterFailures;
  const stop = stopAfter === 0 ? "never stops" : `stops after ${counted(stopAfter, "failure")}`;
  const bind = (field: PaceField) => {
    const value = typedPace?.[field] ?? String(options[field] ?? "");
    const read = readPace(field, value);
    const onChange = (text: string): void => {
      const next = readPace(field, text);
      change({ typedPace: { ...typedPace, [field]: text }, ...("value" in next && { [field]: next.value }) });
    };
    return { value, onChange, error: "fault" in read ? read.fault : undefined, autoComplete: "off" };
  };
  const threshold = bind("stopAfterFailures");
  return (
    <LazyDisclosure
      holdsDraft
      title="Pace and stop threshold"
      summary={paceFault(options) ? "Needs correcting" : `${pace}, ${stop}`}
    >
      <FieldGrid>
        <TextField
          label="Messages a second"
          placeholder="No limit"
          inputMode="decimal"
          {...bind("perSecond")}
        />
        {(!isInOrder || threshold.error) && (
          <TextField
            label="Stop after this many fail again"
            description="0 sends everything back without waiting."
            placeholder={String(DEFAULT_STOP_AFTER_FAILURES)}
            inputMode="numeric"
            {...threshold}
          />
        )}
      </FieldGrid>
    </LazyDisclosure>
  );
}
