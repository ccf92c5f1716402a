import { zodResolver } from "@hookform/resolvers/zod";
import { ApiError, plainWords } from "@respool/contracts";
import { type RefObject, useEffect, useRef, useState } from "react";
import {
  type FieldError,
  type FieldPath,
  type FieldPathByValue,
  type FieldPathValue,
  type FieldValues,
  get,
  useForm as useHookForm,
} from "react-hook-form";
import type { $ZodType } from "zod/v4/core";
import { hasCode } from "../api/api-error.ts";

/** What is wrong, by the dotted name of the field. */
export type FieldErrors = Readonly<Record<string, string>>;

export interface FieldBinding<Value> {
  value: Value;
  onChange: (value: Value) => void;
  error: string | undefined;
  isReadOnly: boolean;
}

interface ToggleBinding {
  isSelected: boolean;
  onChange: (isSelected: boolean) => void;
  unavailable: string | undefined;
}

/** `Values` is what the fields hold, and `Output` what the schema makes of it. */
export interface FormApi<Values extends FieldValues, Output = unknown> {
  values: Values;
  /** What the fields would hold had nothing been changed. */
  defaults: Values;
  /** The props of a text, amount, radio or select field. */
  field: <Name extends FieldPath<Values>>(name: Name) => FieldBinding<FieldPathValue<Values, Name>>;
  /** The props of a checkbox or switch. */
  toggle: (name: FieldPathByValue<Values, boolean>) => ToggleBinding;
  set: <Name extends FieldPath<Values>>(name: Name, value: FieldPathValue<Values, Name>) => void;
  errorAt: (name: string) => string | undefined;
  /** Calls `onValid`, or else shows what is wrong and moves the focus to the first such field. */
  submit: (onValid: (output: Output) => void) => void;
  /** Shows the server's refusal: at its fields if it names any that are shown, or else as `error`. */
  showRefusal: (error: Error, fields?: FieldErrors) => void;
  /** Undoes all changes. */
  reset: () => void;
  /** The same after a save, unless more was typed while the request was on its way. */
  resetSubmitted: () => void;
  error: Error | null;
  unavailable: string | undefined;
  ref: RefObject<HTMLFormElement | null>;
}

export interface FormOptions {
  /** Why the form cannot be used. Its fields are then read-only. */
  unavailable?: string | undefined;
  /** Shown at the field `name` when the server says that it exists already. */
  nameTaken?: string;
}

// The server's own text would still ask for a sign-in after the operator has signed in again.
const SIGNED_OUT = new Error("Nothing was done, as your sign-in had ended. Once signed in, try again.");

function asSentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (text.endsWith(".") ? "" : ".");
}

/** The server's field errors. `place` moves one whose path in the request is not the name of a field. */
export function fieldErrorsOf(
  error: Error,
  place = (path: string, message: string): [string, string] => [path, message],
): FieldErrors {
  const fields = error instanceof ApiError ? Object.entries(error.fields) : [];
  return Object.fromEntries(fields.map(([path, detail]) => place(path, asSentence(detail))));
}

/** The server's error about one item of a list, for the field that holds the whole list. */
export function aboutItem(items: readonly string[], path: string, message: string): string {
  const item = items[Number(path.split(".")[1])];
  return item === undefined ? message : `“${item.slice(0, 60)}”: ${message}`;
}

/** Binds react-hook-form to the fields of `ui/`. When `initial` changes, the fields that are untouched follow it. */
export function useForm<Values extends FieldValues, Output>(
  schema: $ZodType<Output, Values>,
  initial: NoInfer<Values>,
  { unavailable, nameTaken }: FormOptions = {},
): FormApi<Values, Output> {
  const form = useHookForm<Values, unknown, Output>({
    resolver: zodResolver<Values, unknown, Output>(schema, { error: plainWords }),
    values: initial,
    resetOptions: { keepDirtyValues: true, keepErrors: true },
    // The library goes by the order of registration, and cannot reach a field that is folded away until it renders.
    shouldFocusError: false,
  });
  // The library tracks only the state that is read, and `keepDirtyValues` needs `dirtyFields`.
  const { errors, dirtyFields: _, defaultValues } = form.formState;
  const values = structuredClone(form.watch());
  const ref = useRef<HTMLFormElement>(null);
  const isEditedSinceSubmit = useRef(false);
  const [refusal, setRefusal] = useState<{ error: Error | null } | null>(null);
  const [error, setError] = useState<Error | null>(null);

  useEffect(() => {
    const invalid = ref.current?.querySelector<HTMLElement>(":is(input, textarea)[aria-invalid=true]");
    if (refusal && invalid) invalid.focus();
    else setError(hasCode(refusal?.error, "unauthenticated") ? SIGNED_OUT : (refusal?.error ?? null));
  }, [refusal]);

  const errorAt = (name: string): string | undefined => {
    const message = (get(errors, name) as FieldError | undefined)?.message;
    // The contracts' messages follow a field's name, as in "must not be empty".
    return message && (message.endsWith(".") ? message : asSentence(message));
  };
  const set: FormApi<Values>["set"] = (name, value) => {
    isEditedSinceSubmit.current = true;
    form.clearErrors(name);
    form.setValue(name, value, { shouldDirty: true });
  };
  const field: FormApi<Values>["field"] = (name) => {
    // A registered value counts as one, so that an amount's figure and unit never come from two people.
    form.register(name);
    const onChange = (value: FieldPathValue<Values, typeof name>): void => set(name, value);
    return { value: get(values, name), onChange, error: errorAt(name), isReadOnly: Boolean(unavailable) };
  };
  const reset = (): void => {
    setRefusal(null);
    form.reset(undefined, { keepDirtyValues: false, keepErrors: false });
  };

  return {
    ...{ values, field, set, reset, errorAt, error, unavailable, ref },
    defaults: (defaultValues ?? initial) as Values,
    toggle(name) {
      const { value, onChange } = field(name) as unknown as FieldBinding<boolean>;
      return { isSelected: value, onChange, unavailable };
    },
    async submit(onValid) {
      isEditedSinceSubmit.current = false;
      setRefusal(null);
      await form.handleSubmit((output) => onValid(output))();
      if (Object.keys(form.getErrors()).length > 0) setRefusal({ error: null });
    },
    showRefusal(cause, fields = fieldErrorsOf(cause)) {
      const shown = nameTaken && hasCode(cause, "already-exists") ? { name: nameTaken } : fields;
      for (const [name, message] of Object.entries(shown)) {
        form.setError(name as FieldPath<Values>, { type: "server", message });
      }
      setRefusal({ error: cause });
    },
    resetSubmitted() {
      if (!isEditedSinceSubmit.current) reset();
    },
  };
}
