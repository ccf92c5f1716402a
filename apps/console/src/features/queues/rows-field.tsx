import { Plus, X } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { useId, useRef, useState } from "react";
import { Button } from "../../ui/button.tsx";
import field from "../../ui/field.module.css";
import { TextField } from "../../ui/text-field.tsx";
import styles from "./rows-field.module.css";

interface RowsProps<Row> {
  /** In the singular. */
  noun: "header" | "column";
  help: string;
  value: readonly Row[];
  onChange: (rows: Row[]) => void;
  newRow: Row;
  unavailable: string | undefined;
  /** Drawn above the rows. */
  above?: ReactNode;
  rowClassName: string | undefined;
  /** Draws a row's fields. The first takes `autoFocus`. */
  children: (row: Row, index: number, autoFocus: boolean) => ReactNode;
}

export function RowsField<Row>(props: RowsProps<Row>): ReactElement {
  const { noun, help, value: rows, onChange, unavailable } = props;
  const helpId = useId();
  const addButton = useRef<HTMLButtonElement>(null);
  const [hasAdded, setHasAdded] = useState(false);
  const add = (): void => {
    setHasAdded(true);
    onChange([...rows, props.newRow]);
  };
  const remove = (index: number): void => {
    addButton.current?.focus();
    onChange(rows.toSpliced(index, 1));
  };

  return (
    <fieldset className={styles.headers} aria-describedby={helpId}>
      <legend className={field.label}>{noun === "header" ? "Headers" : "Columns"}</legend>
      {props.above}
      {rows.map((row, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row has no identity but its place, and no state
        <div key={index} className={props.rowClassName}>
          {props.children(row, index, hasAdded)}
          {unavailable ? (
            <div />
          ) : (
            <Button variant="quiet" aria-label={`Remove ${noun} ${index + 1}`} onPress={() => remove(index)}>
              <X aria-hidden />
            </Button>
          )}
        </div>
      ))}
      <div>
        <Button ref={addButton} size="small" onPress={add} unavailable={unavailable}>
          <Plus aria-hidden />
          Add a {noun}
        </Button>
      </div>
      <p id={helpId} className={field.description}>
        {help}
      </p>
    </fieldset>
  );
}

export interface HeaderRow {
  name: string;
  value: string;
}

interface HeadersProps
  extends Pick<RowsProps<HeaderRow>, "help" | "value" | "onChange" | "unavailable" | "above"> {
  errorOf: (index: number) => string | undefined;
}

export function HeadersField({ errorOf, ...props }: HeadersProps): ReactElement {
  const text = { isLabelHidden: true, isCode: true, autoComplete: "off" };
  return (
    <RowsField {...props} noun="header" newRow={{ name: "", value: "" }} rowClassName={styles.header}>
      {(row, index, autoFocus) => (
        <>
          <TextField
            {...text}
            label={`Name of header ${index + 1}`}
            placeholder="Name"
            autoFocus={autoFocus}
            value={row.name}
            onChange={(name) => props.onChange(props.value.with(index, { ...row, name }))}
            error={errorOf(index)}
          />
          <TextField
            {...text}
            label={`Value of header ${index + 1}`}
            placeholder="Value"
            value={row.value}
            onChange={(value) => props.onChange(props.value.with(index, { ...row, value }))}
          />
        </>
      )}
    </RowsField>
  );
}
