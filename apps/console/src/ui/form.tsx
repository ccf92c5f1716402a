import type { ReactElement, ReactNode } from "react";
import styles from "./layout.module.css";

/** It does not submit while a field holds what cannot be read, which would pass for an empty field. */
export function Form({ onSubmit, children }: { onSubmit: () => void; children: ReactNode }): ReactElement {
  return (
    <form
      className={styles.stack}
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        // React passes the submit of a dialog's form on to a form that the dialog was opened from.
        event.stopPropagation();
        const unreadable = event.currentTarget.querySelector<HTMLElement>("[data-unreadable] [tabindex]");
        if (unreadable) unreadable.focus();
        else onSubmit();
      }}
    >
      {children}
    </form>
  );
}

/** Fields in as many columns as fit. */
export function FieldGrid({ children }: { children: ReactNode }): ReactElement {
  return <div className={styles.fields}>{children}</div>;
}
