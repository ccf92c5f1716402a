import { z } from "zod";
import { isObject } from "./is-object.ts";

export type MergePatch<Target> = {
  [Key in keyof Target]?:
    | (NonNullable<Target[Key]> extends readonly unknown[]
        ? Target[Key]
        : NonNullable<Target[Key]> extends object
          ? MergePatch<NonNullable<Target[Key]>>
          : Target[Key])
    | null;
};

/** A patch need not say which form it changes, so a field in which the forms differ is checked after the merge. */
function fieldsOfAll(forms: readonly z.ZodObject[]): z.ZodObject {
  const fields = new Map<string, z.ZodType>();
  for (const [key, field] of forms.flatMap(({ shape }) => Object.entries(shape))) {
    fields.set(key, (fields.get(key) ?? field) === field ? field : z.unknown());
  }
  return z.strictObject(Object.fromEntries(fields));
}

/** Without what makes it optional or gives it a default. */
export function bare(schema: z.core.$ZodType): z.core.$ZodType {
  const isWrapper =
    schema instanceof z.ZodDefault ||
    schema instanceof z.ZodPrefault ||
    schema instanceof z.ZodOptional ||
    schema instanceof z.ZodNullable;
  return isWrapper ? bare(schema.unwrap()) : schema;
}

function nullableDeep(field: z.core.$ZodType): z.ZodType {
  const schema = bare(field);
  if (schema instanceof z.ZodObject) return mergePatchOf(schema).nullish();
  if (schema instanceof z.ZodDiscriminatedUnion)
    return nullableDeep(fieldsOfAll(schema.options as z.ZodObject[]));
  if (schema instanceof z.ZodRecord) return z.record(schema.keyType, z.nullable(schema.valueType)).nullish();
  return z.nullish(schema);
}

/** The schema of a JSON Merge Patch (RFC 7396): any field may be absent or null, and none has a default. */
export function mergePatchOf<Target extends z.ZodObject>(
  target: Target,
): z.ZodType<MergePatch<z.input<Target>>, MergePatch<z.input<Target>>> {
  const fields = Object.entries(target.shape).map(([key, field]) => [key, nullableDeep(field)]);
  return z.strictObject(Object.fromEntries(fields)) as z.ZodType as z.ZodType<
    MergePatch<z.input<Target>>,
    MergePatch<z.input<Target>>
  >;
}

/** RFC 7396, section 2. */
export function applyMergePatch(target: unknown, patch: unknown): unknown {
  if (!isObject(patch)) return patch;
  const merged = new Map(isObject(target) ? Object.entries(target) : []);
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) merged.delete(key);
    else if (value !== undefined) merged.set(key, applyMergePatch(merged.get(key), value));
  }
  return Object.fromEntries(merged);
}
