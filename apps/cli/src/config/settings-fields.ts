import { isDeepStrictEqual } from "node:util";
import {
  bare,
  defaultOutputName,
  isObject,
  type Output,
  type OutputInput,
  retentionOf,
} from "@respool/contracts";
import { z } from "zod";
import { KINDS, type Present, type Wanted } from "./kinds.ts";
import { defaultOf, fieldsOf, isSecret, type Schema, unitOf } from "./schema-parts.ts";

/** One setting. A list is one, and each header is one. */
export interface Field {
  path: string[];
  schema: Schema;
  /** For a secret only whether there is one, or undefined where the file leaves it as it is. */
  value: unknown;
  isSecret: boolean;
  isDefault: boolean;
}

function fieldsIn(schema: Schema, value: unknown, path: string[]): Field[] {
  if (isSecret(schema)) {
    const secret = { schema, isSecret: true, isDefault: !value };
    if (isObject(value))
      return Object.keys(value).map((key) => ({ ...secret, path: [...path, key], value: true }));
    return value === null ? [] : [{ ...secret, path, value: value === undefined ? undefined : true }];
  }
  const fields = isObject(value) && fieldsOf(schema, value.type);
  if (fields) return [...fields].flatMap(([key, field]) => fieldsIn(field, value[key], [...path, key]));
  const isDefault = isSame(value ?? null, defaultOf(schema) ?? null);
  return [{ path, schema, value: value ?? null, isSecret: false, isDefault }];
}

/** The server keeps each subscription or member once, and their order means nothing. */
export function isSame(a: unknown, b: unknown): boolean {
  return isTextList(a) && isTextList(b) ? isDeepStrictEqual(new Set(a), new Set(b)) : isDeepStrictEqual(a, b);
}

export function isTextList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

/** The server does not keep a name that is the default. */
function withOwnName<One extends Output | OutputInput>(output: One): One | (One & { name: undefined }) {
  return output.name === defaultOutputName(output) ? { ...output, name: undefined } : output;
}

/** Puts `true` in the place of each secret that the server says it has. */
function withSecrets(view: object): object {
  const said = view as { hasSecret?: boolean; hasPassword?: boolean; headerNames?: string[] };
  const headers = Object.fromEntries((said.headerNames ?? []).map((name) => [name, true]));
  return { ...view, headers, secret: said.hasSecret || null, password: said.hasPassword || null };
}

function settingsOf(item: Wanted | Present): object {
  if ("input" in item) {
    if (item.kind !== "queue") return item.input;
    const { input } = item;
    return {
      ...input,
      failureRetention: retentionOf(input),
      output: input.output && withOwnName(input.output),
    };
  }
  if (item.kind === "webhook") return { ...item.view, url: true };
  if (item.kind === "source") return withSecrets(item.view);
  const output = item.kind === "queue" && item.view.output;
  return output ? { ...item.view, output: withSecrets(withOwnName(output)) } : item.view;
}

/** By dotted path, in one form for what a file declares and what a server has. */
export function settingsFields(item: Wanted | Present): Map<string, Field> {
  const fields = fieldsIn(KINDS[item.kind].schema, settingsOf(item), []);
  const byPath = new Map(fields.map((field) => [field.path.join("."), field]));
  if (item.kind !== "queue") return byPath;
  const { output } = "input" in item ? item.input : item.view;
  for (const [key, usual] of Object.entries(retentionOf({ output }))) {
    const field = byPath.get(`failureRetention.${key}`);
    if (field) field.isDefault = field.value === usual;
  }
  return byPath;
}

/** As a person would write it: with its unit, and without the defaults of a list's items. */
export function writtenValue({ path, schema, value }: Pick<Field, "path" | "schema" | "value">): unknown {
  const unit = unitOf(path.at(-1));
  if (typeof value === "number" && unit) return unit.format(value);
  const list = bare(schema);
  if (!Array.isArray(value) || isTextList(value) || !(list instanceof z.ZodArray)) return value;
  return value.map((item) => {
    const given = fieldsIn(list.element, item, []).filter(({ isDefault }) => !isDefault);
    return Object.fromEntries(given.map((field) => [field.path.join("."), field.value]));
  });
}
