import type { Seen } from "@respool/contracts";
import { type ReactElement, type ReactNode, useState } from "react";
import type { FieldValues } from "react-hook-form";
import { z } from "zod";
import { useSeenFields } from "../api/seen.ts";
import { useAction } from "../api/use-action.ts";
import { announce } from "./announce.ts";
import { Button, ButtonRow } from "./button.tsx";
import { FormCard } from "./form.tsx";
import { type FieldErrors, type FormApi, type FormOptions, useForm } from "./use-form.ts";

type Patch<Settings> = {
  [Key in keyof Settings]?: Settings[Key] extends Record<string, unknown>
    ? Patch<Settings[Key]>
    : Settings[Key];
};

export interface Changes<Settings, Changed = Patch<Settings>> {
  /** The settings as they would be once saved. A field that cannot be read counts as it was. */
  after: Settings;
  /** Only the fields that would change. */
  patch: Changed;
  /** Also true while a field cannot be read. */
  isChanged: boolean;
}

/** Compares what the schema makes of each field, so that "1000 ms" for "1 second" is no change. */
export function changesOf<Schema extends z.ZodObject>(
  schema: Schema,
  values: FieldValues,
  defaults: FieldValues,
): Changes<z.output<Schema>> {
  const after: FieldValues = {};
  const patch: FieldValues = {};
  let isChanged = false;
  for (const [key, field] of Object.entries(schema.shape)) {
    if (field instanceof z.ZodObject) {
      const inner = changesOf(field, values[key], defaults[key]);
      after[key] = inner.after;
      if (Object.keys(inner.patch).length > 0) patch[key] = inner.patch;
      isChanged ||= inner.isChanged;
    } else {
      const before = z.safeParse(field, defaults[key]).data;
      const typed = z.safeParse(field, values[key]);
      after[key] = typed.success ? typed.data : before;
      if (JSON.stringify(after[key]) !== JSON.stringify(before)) patch[key] = after[key];
      isChanged ||= key in patch || (!typed.success && before !== undefined);
    }
  }
  return { after, patch, isChanged } as Changes<z.output<Schema>>;
}

export type SettingsFormApi<Schema extends z.ZodObject> = FormApi<z.input<Schema>, z.output<Schema>> &
  Changes<z.output<Schema>>;

/** A form over live settings. Its schema has the API's shape, and codecs for its fields. */
export function useSettingsForm<Schema extends z.ZodObject>(
  schema: Schema,
  saved: z.output<Schema>,
  options?: FormOptions,
): SettingsFormApi<Schema> {
  const typed = schema as z.ZodType as z.ZodType<z.output<Schema>, z.input<Schema>>;
  const form = useForm(typed, z.encode(schema, saved), options);
  return { ...form, ...changesOf(schema, form.values, form.defaults) };
}

interface Props<Values extends FieldValues, Changed, Saved> {
  title: string;
  subtitle?: string;
  form: FormApi<Values> & Omit<Changes<unknown, Changed>, "after">;
  saved: Saved;
  /** Reads what is saved now, after a colleague's change has had a save refused. */
  read: () => Promise<Saved>;
  save: (patch: Changed, seen: Seen) => Promise<Saved>;
  onSaved?: (now: Saved, before: Saved) => void;
  /** Puts the server's errors at their fields, where these are named otherwise. */
  fieldErrorsOf?: (error: Error) => FieldErrors;
  /** For a long form: keeps the buttons in view while there are changes. */
  isLong?: boolean;
  /** Drawn below the buttons while nothing is changed. */
  afterSave?: ReactNode;
  children: ReactNode;
}

/** Edits settings in place, and sends only the fields that changed. */
export function SettingsForm<Values extends FieldValues, Changed extends object, Saved extends object>(
  props: Props<Values, Changed, Saved>,
): ReactElement {
  const { title, subtitle, form, saved, children } = props;
  const [outcome, setOutcome] = useState("");
  const [seen, guard] = useSeenFields(form.patch, saved, props.read);
  const finish = (text: string, reset = form.reset): void => {
    reset();
    setOutcome(text);
    announce(text);
  };
  const save = useAction((_before: Saved) => guard(props.save(form.patch, seen)), {
    onDone(now, before) {
      finish("Saved.", form.resetSubmitted);
      props.onSaved?.(now, before);
    },
    onError: (error) => form.showRefusal(error, props.fieldErrorsOf?.(error)),
  });
  return (
    <FormCard
      {...{ title, subtitle, form }}
      onSubmit={() => (form.isChanged ? save.run(saved) : finish("Nothing has changed."))}
      isFooterPinned={props.isLong && form.isChanged}
      footer={
        <>
          <ButtonRow>
            <Button type="submit" variant="primary" isBusy={save.isBusy} unavailable={form.unavailable}>
              Save changes
            </Button>
            {form.isChanged && <Button onPress={() => finish("Changes undone.")}>Undo changes</Button>}
            <p className="muted" data-result tabIndex={-1}>
              {form.isChanged ? "Not saved yet." : outcome}
            </p>
          </ButtonRow>
          {!form.isChanged && props.afterSave}
        </>
      }
    >
      {children}
    </FormCard>
  );
}
