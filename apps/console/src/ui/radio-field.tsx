import type { ReactElement } from "react";
import { RadioField as AriaRadioField, RadioButton, RadioGroup } from "react-aria-components";
import { FieldParts, type FieldProps, fieldRootProps } from "./field.tsx";
import styles from "./radio-field.module.css";

interface Props<Value extends string> extends FieldProps {
  /** Labels by value. */
  options: Readonly<Record<string, string>>;
  value: Value;
  onChange: (value: Value) => void;
  isReadOnly?: boolean;
}

/** A choice among so few options that all can be shown. */
export function RadioField<Value extends string>(props: Props<Value>): ReactElement {
  const { options, value, onChange, isReadOnly, ...field } = props;
  return (
    <RadioGroup
      {...fieldRootProps(field.error)}
      value={value}
      onChange={(chosen) => onChange(chosen as Value)}
      isReadOnly={isReadOnly}
    >
      <FieldParts {...field}>
        <div className={styles.options}>
          {Object.entries(options).map(([option, label]) => (
            <AriaRadioField key={option} value={option}>
              <RadioButton className={styles.radio}>{label}</RadioButton>
            </AriaRadioField>
          ))}
        </div>
      </FieldParts>
    </RadioGroup>
  );
}
