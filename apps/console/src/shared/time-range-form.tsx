import { type ReactElement, useEffect, useState } from "react";
import { z } from "zod";
import { Button, ButtonRow } from "../ui/button.tsx";
import { DateTimeField } from "../ui/date-time/date-time-field.tsx";
import { FieldGrid, Form } from "../ui/form.tsx";
import { useForm } from "../ui/use-form.ts";
import { timeIn } from "./address-time.ts";

const bound = z
  .string()
  .nullable()
  .transform((at) => at ?? undefined);
const schema = z.object({ from: bound, before: bound });
type Range = z.output<typeof schema>;

export type TimeRangeProps = Range & { onChange: (range: Range) => void };

export function TimeRangeForm({ from, before, onChange }: TimeRangeProps): ReactElement {
  const form = useForm(schema, { from: timeIn(from) ?? null, before: timeIn(before) ?? null });
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new address replaces even what was typed
  useEffect(() => form.reset(), [from, before]);
  const [clearings, setClearings] = useState(0);
  const draft = form.values;
  const isBackwards = draft.from !== null && draft.before !== null && draft.before <= draft.from;
  const clear = (): void => {
    form.set("from", null);
    form.set("before", null);
    setClearings(clearings + 1);
    onChange({ from: undefined, before: undefined });
  };
  return (
    <Form ref={form.ref} onSubmit={() => isBackwards || form.submit(onChange)}>
      <FieldGrid key={clearings}>
        <DateTimeField label="From" {...form.field("from")} />
        <DateTimeField
          label="Before"
          {...form.field("before")}
          error={isBackwards ? "Must be later than From." : undefined}
        />
      </FieldGrid>
      <ButtonRow>
        <Button type="submit" variant="primary">
          Apply
        </Button>
        <Button onPress={clear}>Any time</Button>
      </ButtonRow>
    </Form>
  );
}
