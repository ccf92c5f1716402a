import { isObject } from "@respool/contracts";
import { namesIn } from "@respool/core";
import type { Present } from "../kinds.ts";
import type { Declared } from "../reading/read-workspaces.ts";
import { type Field, isSame, isTextList, settingsFields, writtenValue } from "../settings-fields.ts";

/** Values are as the API has them. `from` is absent for a new field, and `to` for one that goes. */
export interface FieldChange {
  field: string;
  from?: unknown;
  to?: unknown;
  /** In place of the values. */
  secret?: "set" | "changed" | "removed";
  /** For people. */
  text: string;
}

function shown(field: Field): string {
  const written = writtenValue(field);
  return typeof field.value === "number" ? String(written) : JSON.stringify(written);
}

function changeText(before: Field | undefined, after: Field | undefined): string {
  if (!before || !after) return after ? shown(after) : "removed";
  const [from, to] = [before.value, after.value];
  if (!isTextList(from) || !isTextList(to)) return `${shown(before)} → ${shown(after)}`;
  const only = (sign: string, these: string[], others: Set<string>): string[] =>
    these.filter((one) => !others.has(one)).map((one) => `${sign} ${JSON.stringify(one)}`);
  return [...only("+", to, new Set(from)), ...only("-", from, new Set(to))].join(", ");
}

/** With `${NAME}` again wherever the file has it. */
function masked(value: unknown, field: string, templates: Declared["templates"]): unknown {
  if (Array.isArray(value)) return value.map((item, index) => masked(item, `${field}.${index}`, templates));
  if (!isObject(value)) return templates.get(field) ?? value;
  return Object.fromEntries(
    Object.entries(value).map(([key, one]) => [key, masked(one, `${field}.${key}`, templates)]),
  );
}

/** The server keeps `a, b` as two members. */
function comparable(field: string, { value }: Field): unknown {
  return field === "members" && isTextList(value) ? value.flatMap(namesIn) : value;
}

function changeOf(
  field: string,
  before: Field | undefined,
  after: Field | undefined,
  declared: Declared,
): FieldChange[] {
  if (
    before && after
      ? isSame(comparable(field, before), comparable(field, after))
      : (before ?? after)?.isDefault
  )
    return [];
  if ((before ?? after)?.isSecret) {
    const secret = after ? "set" : "removed";
    return [{ field, secret, text: `${secret} (secret)` }];
  }
  const hidden = after && { ...after, value: masked(after.value, field, declared.templates) };
  // What a variable held before may be as secret as what it holds now.
  if (hidden && !isSame(hidden.value, after?.value))
    return [{ field, to: hidden.value, text: `${before ? "changed to " : ""}${shown(hidden)}` }];
  return [{ field, from: before?.value, to: after?.value, text: changeText(before, after) }];
}

export function changedSecret(field: string): FieldChange {
  return { field, secret: "changed", text: "changed (secret)" };
}

export interface Comparison {
  changes: FieldChange[];
  /** The secrets that both have. Whether they are the same, only the server can tell. */
  uncompared: string[];
}

/** `kept` are the fields that stay as they are, though the file leaves them out. */
export function compare(
  declared: Declared,
  present: Present | undefined,
  kept: readonly string[],
): Comparison {
  const wanted = settingsFields(declared);
  const existing = present ? settingsFields(present) : new Map<string, Field>();
  // An output of another type starts afresh.
  const isSameType = wanted.get("output.type")?.value === existing.get("output.type")?.value;
  const leftOut = [...wanted]
    .filter(([, { isSecret, value }]) => isSecret && value === undefined)
    .map(([field]) => field);
  for (const field of leftOut) wanted.delete(field);
  const stays = (field: string): boolean =>
    kept.includes(field) || (isSameType && leftOut.some((one) => `${field}.`.startsWith(`${one}.`)));

  const changes = [...new Set([...wanted.keys(), ...existing.keys()])]
    .filter((field) => !stays(field))
    .flatMap((field) => changeOf(field, existing.get(field), wanted.get(field), declared));
  if (declared.kind === "webhook" && present?.kind === "webhook") {
    const { url } = declared.input;
    if (url && new URL(url).host !== present.view.host)
      return { changes: [changedSecret("url"), ...changes], uncompared: [] };
  }
  const uncompared = [...wanted].filter(([field, { isSecret }]) => isSecret && existing.has(field));
  return { changes, uncompared: uncompared.map(([field]) => field) };
}
