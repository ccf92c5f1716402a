import type { ReactElement, ReactNode, Ref } from "react";
import type { FieldValues } from "react-hook-form";
import { Button, ButtonRow } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import card from "./form.module.css";
import layout from "./layout.module.css";
import { ErrorNotice } from "./notice.tsx";
import { Panel } from "./panel.tsx";
import { SharedReasons } from "./reasons.tsx";
import type { FormApi } from "./use-form.ts";

interface FormProps {
  ref?: Ref<HTMLFormElement>;
  onSubmit: () => void;
  children: ReactNode;
}

/** It does not submit while a field holds what cannot be read, which would pass for an empty field. */
export function Form({ ref, onSubmit, children }: FormProps): ReactElement {
  return (
    <form
      ref={ref}
      className={layout.stack}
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

interface FrameProps<Output> {
  title: string;
  form: Pick<FormApi<FieldValues, Output>, "ref" | "submit" | "error" | "unavailable">;
  /** Called only if the form is valid and available. */
  onSubmit: (output: Output) => void;
  children: ReactNode;
}

interface CardProps<Output> extends FrameProps<Output> {
  subtitle?: string;
  footer: ReactNode;
  /** Keeps the footer in view, for a long form with changes to save. */
  isFooterPinned?: boolean;
}

export function FormCard<Output>(props: CardProps<Output>): ReactElement {
  const { title, subtitle, form, onSubmit, footer, isFooterPinned, children } = props;
  return (
    <div className={card.card}>
      <Panel title={title} subtitle={subtitle}>
        <Form ref={form.ref} onSubmit={() => form.unavailable ?? form.submit(onSubmit)}>
          <SharedReasons reasons={[form.unavailable]} at="start">
            {children}
            <div className={card.footer} data-pinned={isFooterPinned || undefined}>
              <ErrorNotice error={form.error} />
              {footer}
            </div>
          </SharedReasons>
        </Form>
      </Panel>
    </div>
  );
}

export interface DialogEnds {
  onDone: (outcome: string) => void;
  onClose: () => void;
}

interface DialogProps<Output> extends FrameProps<Output> {
  shape?: "wide";
  /** The label of the button that submits. */
  confirm: string;
  /** Why it cannot be submitted, although its fields can be changed. */
  unavailable?: string;
  isBusy: boolean;
  onClose: () => void;
}

export function FormDialog<Output>(props: DialogProps<Output>): ReactElement {
  const { title, shape, confirm, form, isBusy, onSubmit, onClose, children } = props;
  const unavailable = form.unavailable ?? props.unavailable;
  return (
    <Dialog {...{ title, shape, onClose }}>
      <Form ref={form.ref} onSubmit={() => unavailable ?? form.submit(onSubmit)}>
        <SharedReasons reasons={[form.unavailable]} at="start">
          {children}
          <ErrorNotice error={form.error} />
          <ButtonRow align="end">
            <Button onPress={onClose}>Cancel</Button>
            <Button type="submit" variant="primary" {...{ isBusy, unavailable }}>
              {confirm}
            </Button>
          </ButtonRow>
        </SharedReasons>
      </Form>
    </Dialog>
  );
}

/** Fields in as many columns as fit. */
export function FieldGrid({ children }: { children: ReactNode }): ReactElement {
  return <div className={layout.fields}>{children}</div>;
}

/** Fields two abreast, or one on a phone. */
export function FieldPairs({ children }: { children: ReactNode }): ReactElement {
  return <div className={card.pairs}>{children}</div>;
}
