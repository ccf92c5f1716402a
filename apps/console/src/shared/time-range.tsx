import { type ReactElement, useState } from "react";
import { Button, ButtonRow } from "../ui/button.tsx";
import { DateTimeField } from "../ui/date-time/date-time-field.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { FieldGrid, Form } from "../ui/form.tsx";
import { useTimeText } from "../ui/time.tsx";
import { timeIn } from "./address-time.ts";

interface Range {
  from: string | undefined;
  before: string | undefined;
}

export function TimeRange({
  from,
  before,
  onChange,
}: Range & { onChange: (range: Range) => void }): ReactElement {
  const textOf = useTimeText();
  const [isExpanded, setIsExpanded] = useState(false);
  const [draft, setDraft] = useState<Range>({ from: timeIn(from), before: timeIn(before) });
  const [seen, setSeen] = useState({ from, before });
  const [clearings, setClearings] = useState(0);
  if (seen.from !== from || seen.before !== before) {
    setSeen({ from, before });
    setDraft({ from: timeIn(from), before: timeIn(before) });
  }
  const isBackwards = draft.from !== undefined && draft.before !== undefined && draft.before <= draft.from;
  const wordsFor = (bound: string): string =>
    timeIn(bound) ? textOf(bound) : `“${bound}”, which is no time`;
  const summary = [from && `from ${wordsFor(from)}`, before && `before ${wordsFor(before)}`]
    .filter(Boolean)
    .join(", ");
  const bind = (end: keyof Range) => ({
    value: draft[end] ?? null,
    onChange: (at: string | null) => setDraft((now) => ({ ...now, [end]: at ?? undefined })),
  });
  const clear = (): void => {
    const always = { from: undefined, before: undefined };
    setDraft(always);
    setClearings(clearings + 1);
    onChange(always);
  };
  return (
    <Disclosure
      title="Time range"
      summary={summary || "any time"}
      isExpanded={isExpanded}
      onExpandedChange={setIsExpanded}
    >
      {isExpanded && (
        <Form onSubmit={() => isBackwards || onChange(draft)}>
          <FieldGrid key={clearings}>
            <DateTimeField label="From" {...bind("from")} />
            <DateTimeField
              label="Before"
              error={isBackwards ? "Must be later than From." : undefined}
              {...bind("before")}
            />
          </FieldGrid>
          <ButtonRow>
            <Button type="submit" variant="primary">
              Apply
            </Button>
            <Button onPress={clear}>Any time</Button>
          </ButtonRow>
        </Form>
      )}
    </Disclosure>
  );
}
