import type { FieldValues } from "react-hook-form";
import { get, set } from "react-hook-form";
import { z } from "zod";
import type { Scale } from "../../../ui/amount.ts";
import { amountText, toAmount } from "../../../ui/amount.ts";
import { amount, optionalText, requiredText } from "../../../ui/field-schemas.ts";

type Input =
  | { kind: "text"; placeholder: string; required?: string; isCode?: boolean }
  | { kind: "amount"; scale: Scale }
  | { kind: "switch" }
  | { kind: "choice"; options: Readonly<Record<string, string>>; isNumber?: boolean };

/** One field of the form. `path` is the API's dotted path, which is also how the server names an error. */
export type Setting = Input & { path: string; label: string; help: string };

/** `contract` is the API's schema of the setting. */
function schemaOfOne(setting: Setting, contract: z.ZodType<number | null>): z.ZodType {
  if (setting.kind === "amount") return amount(setting.scale, contract);
  if (setting.kind === "text") return setting.required ? requiredText(setting.required) : optionalText;
  return setting.kind === "choice" && setting.isNumber ? z.preprocess(Number, contract) : contract;
}

/** The schema of the fields of `settings`, which lie at `prefix` and follow `contract`. */
export function schemaOf(settings: readonly Setting[], contract: z.ZodObject, prefix = ""): z.ZodObject {
  const shape: Record<string, z.ZodType> = {};
  for (const [key, field] of Object.entries(contract.shape)) {
    const setting = settings.find(({ path }) => path === prefix + key);
    if (setting) shape[key] = schemaOfOne(setting, field);
    else if (field instanceof z.ZodPrefault)
      shape[key] = schemaOf(settings, field.unwrap() as z.ZodObject, `${key}.`);
  }
  return z.object(shape);
}

/** What the fields of `settings` hold for `saved`. */
export function fieldValuesOf(settings: readonly Setting[], saved: object): FieldValues {
  const values: FieldValues = {};
  for (const setting of settings) {
    const value = get(saved, setting.path) ?? null;
    if (setting.kind === "amount") set(values, setting.path, toAmount(value as number | null, setting.scale));
    else set(values, setting.path, setting.kind === "switch" ? value : String(value ?? ""));
  }
  return values;
}

export function valueText(setting: Setting, value: unknown): string {
  if (setting.kind === "amount") return amountText(typeof value === "number" ? value : null, setting.scale);
  if (setting.kind === "switch") return value ? "On" : "Off";
  if (setting.kind === "choice") return setting.options[String(value)] ?? String(value);
  return String(value ?? setting.placeholder);
}
