import type { MergePatch, Queue, QueueInput, QueueSettings } from "@respool/contracts";
import { queueSettings } from "@respool/contracts";
import type { FieldValues } from "react-hook-form";
import { z } from "zod";
import { useMissingGrant } from "../../../api/workspace.ts";
import { subscriptionLines } from "../../../shared/topic-lines.ts";
import { pathName } from "../../../ui/field-schemas.ts";
import type { Changes } from "../../../ui/settings-form.tsx";
import { changesOf } from "../../../ui/settings-form.tsx";
import type { FieldErrors, FormApi } from "../../../ui/use-form.ts";
import { aboutItem, fieldErrorsOf, useForm } from "../../../ui/use-form.ts";
import type { OutputValues } from "./output-values.ts";
import { outputChangesOf, outputSchemaOf, outputValuesOf } from "./output-values.ts";
import { SETTINGS } from "./sections.ts";
import { fieldValuesOf, schemaOf } from "./setting.ts";

/** What the form starts from: a queue, or the defaults of a new one. */
export type Saved = Queue | Omit<Queue, "name" | "stats" | "totals" | "replay" | "through">;

export const NEW_QUEUE: Saved = { ...queueSettings.parse({}), subscriptions: [], output: null };

/** Each setting is at its path in the API. */
export interface QueueValues extends FieldValues {
  name: string;
  subscriptions: string;
  output: OutputValues;
}

const settingsSchema = schemaOf(SETTINGS, queueSettings);

function ownSchemaOf({ subscriptions }: Saved): z.ZodObject {
  return settingsSchema.extend({ subscriptions: subscriptionLines(subscriptions) });
}

export function queueSchemaOf(saved: Saved): z.ZodType<unknown, QueueValues> {
  const name = "name" in saved ? z.string() : pathName("A name cannot be only one or two dots.");
  return ownSchemaOf(saved).extend({ name, output: outputSchemaOf(saved.output) }) as z.ZodType as z.ZodType<
    unknown,
    QueueValues
  >;
}

export function queueValuesOf(saved: Saved): QueueValues {
  return {
    ...fieldValuesOf(SETTINGS, saved),
    name: "",
    subscriptions: saved.subscriptions.join("\n"),
    output: outputValuesOf(saved.output),
  };
}

type QueueChanges = Changes<
  QueueSettings & { subscriptions: string[]; output: FieldValues },
  MergePatch<QueueInput>
>;

export function queueChangesOf(saved: Saved, values: QueueValues, defaults: QueueValues): QueueChanges {
  const own = changesOf(ownSchemaOf(saved), values, defaults);
  const output = outputChangesOf(saved.output, values.output, defaults.output);
  return {
    after: { ...own.after, output: output.after },
    patch: { ...own.patch, ...(output.patch !== undefined && { output: output.patch }) },
    isChanged: own.isChanged || output.isChanged,
  } as QueueChanges;
}

export interface QueueForm extends FormApi<QueueValues>, QueueChanges {
  saved: Saved;
  /** The server's errors, at the fields that hold what they are about. */
  fieldErrorsOf: (error: Error) => FieldErrors;
}

/** The form of a new queue, and of the Settings and Output tabs, which each show a part of it. */
export function useQueueForm(saved: Saved): QueueForm {
  const form = useForm(queueSchemaOf(saved), queueValuesOf(saved), {
    unavailable: useMissingGrant("config:write"),
    nameTaken: "A queue or topic endpoint of this name exists already. Choose another name.",
  });
  const changes = queueChangesOf(saved, form.values, form.defaults);
  const place = (path: string, message: string): [string, string] => {
    if (path.startsWith("subscriptions."))
      return ["subscriptions", aboutItem(changes.after.subscriptions, path, message)];
    const row = form.values.output.headers.findIndex(
      ({ name }) => `output.headers.${name.trim()}`.toLowerCase() === path.toLowerCase(),
    );
    return [row >= 0 ? `output.headers.${row}` : path, message];
  };
  return { ...form, ...changes, saved, fieldErrorsOf: (error) => fieldErrorsOf(error, place) };
}
