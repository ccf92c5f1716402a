import { bare, readOnly } from "@respool/contracts";
import { z } from "zod";
import { DAY_MS, formatDuration, formatSize, parseDuration, parseSize } from "../units.ts";

export type Schema = z.core.$ZodType;
export type Path = readonly (string | number)[];

/** The API takes it, and never gives it back. */
export function isSecret(schema: Schema): boolean {
  return z.globalRegistry.get(schema)?.description?.includes("Write-only") ?? false;
}

export function defaultOf(schema: Schema): unknown {
  return z.safeParse(schema, undefined).data;
}

/** The fields that can be set, or null if this is no object. `type` picks among an output's forms. */
export function fieldsOf(schema: Schema, type: unknown): Map<string, Schema> | null {
  const inner = bare(schema);
  if (inner instanceof z.ZodObject)
    return new Map(Object.entries<Schema>(inner.shape).filter(([, field]) => field !== readOnly));
  if (!(inner instanceof z.ZodDiscriminatedUnion)) return null;
  const forms = inner.options as z.ZodObject[];
  const form = forms.find(({ shape }) => z.safeParse(shape.type, type).success);
  // Without a known type, the keys of any form may be meant.
  return new Map((form ? [form] : forms).flatMap((one) => [...(fieldsOf(one, type) ?? [])]));
}

export interface FieldUnit {
  /** To the number that the API takes. */
  parse(text: string): number;
  format(amount: number): string | number;
}

const UNITS: [key: RegExp, unit: FieldUnit][] = [
  [/Ms$/, { parse: parseDuration, format: (ms) => (ms === 0 ? 0 : formatDuration(ms)) }],
  [/Mb$/, { parse: parseSize, format: formatSize }],
  [/^days$|Days$/, { parse: (text) => parseDuration(text) / DAY_MS, format: (days) => days }],
];

/** The API's names end in the unit of a bare number. */
export function unitOf(key: string | number | undefined): FieldUnit | undefined {
  return UNITS.find(([pattern]) => pattern.test(String(key)))?.[1];
}
