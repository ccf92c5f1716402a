import type { OutputColumn } from "@respool/contracts";
import type { ReactElement } from "react";
import { SelectField } from "../../../ui/select-field.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { Checkbox } from "../../../ui/toggles.tsx";
import { RowsField } from "../rows-field.tsx";
import { NEW_COLUMN } from "./output-values.ts";
import type { QueueForm } from "./queue-form.ts";
import styles from "./settings.module.css";

const SOURCES: { value: OutputColumn["from"]; label: string }[] = [
  { value: "field", label: "A JSON field" },
  { value: "header", label: "A header" },
  { value: "body", label: "The whole body" },
  { value: "id", label: "The message’s id" },
  { value: "topic", label: "The topic" },
  { value: "publishedAt", label: "The publish time" },
];

interface Props {
  form: QueueForm;
  column: OutputColumn;
  index: number;
  autoFocus: boolean;
}

function ColumnFields({ form, column, index, autoFocus }: Props): ReactElement {
  const { name, from, source, unique } = column;
  const which = `column ${index + 1}`;
  const isReadOnly = form.unavailable !== undefined;
  const text = { isLabelHidden: true, isCode: true, autoComplete: "off", isReadOnly };
  const errorAt = (key: string): string | undefined => form.errorAt(`output.columns.${index}.${key}`);
  const onChange = (next: OutputColumn): void => form.set(`output.columns.${index}`, next);
  return (
    <>
      <TextField
        {...text}
        label={`Name of ${which}`}
        placeholder="Column"
        autoFocus={autoFocus}
        value={name}
        onChange={(typed) => onChange({ ...column, name: typed })}
        error={errorAt("name")}
      />
      {isReadOnly ? (
        <TextField
          {...text}
          isCode={false}
          label={`Content of ${which}`}
          value={SOURCES.find(({ value }) => value === from)?.label ?? from}
        />
      ) : (
        <SelectField
          label={`Content of ${which}`}
          isLabelHidden
          options={SOURCES}
          value={from}
          onChange={(chosen) => onChange({ ...column, from: chosen })}
        />
      )}
      {from === "field" || from === "header" ? (
        <TextField
          {...text}
          label={`${from === "field" ? "Field" : "Header"} of ${which}`}
          placeholder={name || (from === "field" ? "order.id" : "Header")}
          value={source ?? ""}
          onChange={(typed) => onChange({ ...column, source: typed })}
          error={errorAt("source")}
        />
      ) : (
        <div />
      )}
      <div className={styles.unique}>
        <Checkbox
          label="Unique"
          aria-label={`Unique: ${which}`}
          isSelected={unique}
          onChange={(ticked) => onChange({ ...column, unique: ticked })}
          unavailable={form.unavailable}
        />
      </div>
    </>
  );
}

export function ColumnRows({ form }: { form: QueueForm }): ReactElement {
  const { value, onChange } = form.field("output.columns");
  return (
    <RowsField<OutputColumn>
      noun="column"
      help="A message can be delivered twice. To skip a repeat, tick Unique on the columns of a unique index."
      value={value}
      onChange={(columns) => onChange(columns.length > 0 ? columns : [NEW_COLUMN])}
      newRow={NEW_COLUMN}
      unavailable={form.unavailable}
      rowClassName={styles.column}
    >
      {(column, index, autoFocus) => <ColumnFields {...{ form, column, index, autoFocus }} />}
    </RowsField>
  );
}
