import type { GivenSecrets, Output, OutputColumn } from "@respool/contracts";
import { defaultOutputName, movedSecrets, outputInput } from "@respool/contracts";
import type { FieldValues } from "react-hook-form";
import { z } from "zod";
import { EVEN_IF_INVALID, requiredText } from "../../../ui/field-schemas.ts";
import type { Changes } from "../../../ui/settings-form.tsx";
import { changesOf } from "../../../ui/settings-form.tsx";
import type { HeaderRow } from "../rows-field.tsx";
import { OUTPUT_FORMS, tuningOf } from "./output-settings.ts";
import { fieldValuesOf, schemaOf } from "./setting.ts";

/** What the output's fields hold. Those of every type are there, so that a look at another type loses nothing. */
export interface OutputValues extends FieldValues {
  type: Output["type"] | "consumers";
  url: string;
  columns: readonly OutputColumn[];
  password: string;
  removePassword: boolean;
  secret: string;
  removeSecret: boolean;
  /** Those that are being added or replaced. */
  headers: readonly HeaderRow[];
  removedHeaders: readonly string[];
}

export const NEW_COLUMN: OutputColumn = { name: "", from: "field", source: null, unique: false };

const columns = z.array(
  z
    .object({
      name: requiredText("Enter the column’s name."),
      from: z.string(),
      source: z.string().nullable(),
      unique: z.boolean(),
    })
    .overwrite((column) => ({
      ...column,
      source: (/^(field|header)$/.test(column.from) && column.source?.trim()) || null,
    })),
);

const headers = z.custom<readonly HeaderRow[]>().superRefine((rows, context) => {
  const seen = new Set<string>();
  for (const [row, { name: typed, value }] of rows.entries()) {
    const name = typed.trim();
    if (name === "" && value === "") continue;
    const fail = (message: string): void => context.addIssue({ code: "custom", path: [row], message });
    if (seen.has(name.toLowerCase())) fail(`${name} is given twice.`);
    else if (name === "" || value === "") fail("Give both a name and a value.");
    seen.add(name.toLowerCase());
  }
});

function formOf(contract: (typeof outputInput.options)[number]) {
  const type = contract.shape.type.value;
  const settings = [OUTPUT_FORMS[type].address, ...OUTPUT_FORMS[type].settings, ...tuningOf(type)];
  const schema = schemaOf(settings, contract, "output.").extend(type === "postgres" ? { columns } : {});
  const defaults = Object.entries(contract.shape).map(([key, field]) => [
    key,
    z.safeParse(field, undefined).data,
  ]);
  return { type, settings, schema, defaults: Object.fromEntries(defaults) };
}

/** One for each type, with the fields that are not secrets. */
const FORMS = outputInput.options.map(formOf);

/** The saved output, unless the form is of another type and so starts afresh. */
export function keptOutput(saved: Output | null, type: OutputValues["type"]): Output | null {
  return saved?.type === type ? saved : null;
}

export function outputValuesOf(
  saved: Output | null,
  type: OutputValues["type"] = saved?.type ?? "consumers",
): OutputValues {
  const kept = keptOutput(saved, type);
  // The API shows a default as the name of an output that has none of its own.
  const shown = kept && { ...kept, name: kept.name === defaultOutputName(kept) ? null : kept.name };
  const chosenLast = [...FORMS, ...FORMS.filter((form) => form.type === type)];
  const fields = chosenLast.map(
    (form) => fieldValuesOf(form.settings, { output: (form.type === type && shown) || form.defaults }).output,
  );
  return {
    ...Object.assign({}, ...fields),
    type,
    columns: saved?.type === "postgres" ? saved.columns : [NEW_COLUMN],
    ...{
      password: "",
      removePassword: false,
      secret: "",
      removeSecret: false,
      headers: [],
      removedHeaders: [],
    },
  };
}

/** The fields after a change of type. What was typed stays, and the others show the new type's values. */
export function withType(
  saved: Output | null,
  typed: OutputValues,
  type: OutputValues["type"],
): OutputValues {
  const before = outputValuesOf(saved, typed.type);
  const edited = Object.entries(typed).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(before[key]),
  );
  return { ...outputValuesOf(saved, type), ...Object.fromEntries(edited) };
}

export function savedHeaderNames(saved: Output | null): string[] {
  return saved?.type === "http" ? saved.headerNames : [];
}

/** Only the secrets that are replaced or removed. */
function secretsPatch(saved: Output | null, typed: OutputValues): GivenSecrets {
  if (typed.type === "postgres" || typed.type === "mqtt") {
    return typed.removePassword || typed.password ? { password: typed.password || null } : {};
  }
  if (typed.type !== "http") return {};
  const changed = new Map<string, string | null>(typed.removedHeaders.map((name) => [name, null]));
  for (const row of typed.headers) {
    const name = row.name.trim();
    // Under another spelling it would be sent beside the saved header, not in its place.
    const spelling = savedHeaderNames(saved).find((one) => one.toLowerCase() === name.toLowerCase());
    if (name !== "" || row.value !== "") changed.set(spelling ?? name, row.value);
  }
  return {
    ...((typed.removeSecret || typed.secret) && { secret: typed.secret || null }),
    ...(changed.size > 0 && { headers: Object.fromEntries(changed) }),
  };
}

/** The saved secrets that cannot follow the URL to its new address, and that are neither typed again nor removed. */
export function secretsToRetype(saved: Output | null, typed: OutputValues): string[] {
  const kept = keptOutput(saved, typed.type);
  if (!kept || kept.type === "source") return [];
  return movedSecrets(kept, { url: typed.url.trim() || kept.url, ...secretsPatch(saved, typed) }, "merged");
}

const RETYPE = "The URL has another scheme, host or port. Type this again, or remove it.";

export function outputSchemaOf(saved: Output | null): z.ZodType {
  const types = FORMS.map(({ type, schema }) =>
    schema.extend({ type: z.literal(type), ...(type === "http" && { headers }) }).loose(),
  );
  return z
    .discriminatedUnion("type", [z.object({ type: z.literal("consumers") }), ...types])
    .superRefine((typed, context) => {
      for (const field of secretsToRetype(saved, typed as OutputValues)) {
        context.addIssue({ code: "custom", path: [field], message: RETYPE });
      }
    }, EVEN_IF_INVALID);
}

/** `patch` is the output's part of a JSON Merge Patch: null removes it, and undefined leaves it. */
export function outputChangesOf(
  saved: Output | null,
  typed: OutputValues,
  defaults: OutputValues,
): Changes<FieldValues, object | null | undefined> {
  const form = FORMS.find(({ type }) => type === typed.type);
  if (!form) return { after: {}, patch: saved ? null : undefined, isChanged: saved !== null };
  const isKept = saved?.type === form.type && defaults.type === form.type;
  const changes = changesOf(form.schema, typed, isKept ? defaults : outputValuesOf(saved, form.type));
  const patch = {
    ...(saved?.type !== form.type && { type: form.type }),
    ...changes.patch,
    ...secretsPatch(saved, typed),
  };
  const isEmpty = Object.keys(patch).length === 0;
  return {
    after: changes.after,
    patch: isEmpty ? undefined : patch,
    isChanged: changes.isChanged || !isEmpty,
  };
}
