import { bare, plainWords } from "@respool/contracts";
import { z } from "zod";
import { fieldsOf, type Path, type Schema, unitOf } from "../schema-parts.ts";
import type { Mistake, Place } from "./mistakes.ts";
import type { Tree } from "./parse-tree.ts";
import { readScalar } from "./read-scalar.ts";
import type { TreeReader } from "./tree-reader.ts";

/** What the file says of one thing, beyond its values. Fields are dotted paths, and "" is the whole. */
export interface Written {
  places: Map<string, Place>;
  /** The text of each value that holds a variable, to show in its place. */
  templates: Map<string, string>;
}

/** Where a field stands, or else the nearest thing around it. */
function placeOf({ places }: Written, field: string): Place {
  const around = field.slice(0, Math.max(0, field.lastIndexOf(".")));
  return (
    places.get(field) ?? (field ? placeOf({ places, templates: new Map() }, around) : { line: 1, column: 1 })
  );
}

export function mistakeIn(item: Written, field: string, message: string): Mistake {
  return { ...placeOf(item, field), message };
}

function labelOf(path: Path, whole: string): string {
  // In a line that is typed wrongly, the name of a header may hold its value.
  if (path.at(-2) === "headers") return "This header";
  const keys = path.filter((key) => typeof key === "string").join(".") || whole;
  return typeof path.at(-1) === "number" ? `An item of ${keys}` : keys;
}

/** A limit in the form in which the value may have been typed. */
function withUnits(issue: z.core.$ZodRawIssue): string | undefined {
  const unit = unitOf(issue.path?.at(-1) as string | undefined);
  const limit = issue.code === "too_big" ? issue.maximum : issue.code === "too_small" ? issue.minimum : null;
  const message = plainWords(issue);
  return unit && limit ? message?.replace(String(limit), String(unit.format(Number(limit)))) : message;
}

class SettingsReader implements Written {
  readonly places = new Map<string, Place>();
  readonly templates = new Map<string, string>();
  /** The fields whose mistake is noted, and about which the schema would only say it again. */
  readonly unread = new Set<string>();
  readonly #reader: TreeReader;
  readonly #whole: string;

  constructor(reader: TreeReader, whole: string) {
    this.#reader = reader;
    this.#whole = whole;
  }

  read(schema: Schema, tree: Tree, path: Path, keyAt = tree.at): unknown {
    this.places.set(path.join("."), tree.kind === "text" ? tree.at : keyAt);
    const value = this.#valueOf(schema, tree, path);
    if (value === undefined) this.unread.add(path.join("."));
    return value;
  }

  #valueOf(schema: Schema, tree: Tree, path: Path): unknown {
    if (tree.kind === "null" && z.safeParse(schema, null).success) return null;
    const inner = bare(schema);
    const label = labelOf(path, this.#whole);
    if (inner instanceof z.ZodArray) return this.#list(inner.element, tree, path, label);
    if (inner instanceof z.ZodRecord) return this.#record(inner.valueType, tree, path, label);
    const type = tree.kind === "map" ? tree.entries.get("type")?.value : undefined;
    const fields = fieldsOf(inner, type?.kind === "text" && type.text);
    if (fields) return this.#object(fields, tree, path, label);
    const { text, template } = this.#reader.text(tree, label) ?? {};
    if (text === undefined) return undefined;
    if (template) this.templates.set(path.join("."), template);
    const scalar = readScalar(inner, text, unitOf(path.at(-1)));
    return "value" in scalar ? scalar.value : this.#reader.note(tree.at, `${label} ${scalar.fault}`);
  }

  #list(item: Schema, tree: Tree, path: Path, label: string): unknown {
    if (tree.kind === "list") return tree.items.map((one, index) => this.read(item, one, [...path, index]));
    if (tree.kind === "empty") return [];
    if (tree.kind === "faulty") return undefined;
    return this.#reader.note(tree.at, `${label} must be a list: [a, b], or lines that begin with "- ".`);
  }

  #record(item: Schema, tree: Tree, path: Path, label: string): unknown {
    const entries = this.#reader.entries(tree, label);
    if (!entries) return undefined;
    const values = [...entries].flatMap(([key, { at, value }]) => {
      // The key is not repeated: without the space, it holds the secret.
      if (key.includes(":")) return this.#reader.note(at, "A space is missing after the colon.") ?? [];
      return [[key, this.read(item, value, [...path, key], at)]];
    });
    return Object.fromEntries(values);
  }

  #object(fields: Map<string, Schema>, tree: Tree, path: Path, label: string): unknown {
    const entries = this.#reader.entries(tree, label);
    if (!entries) return undefined;
    for (const meant of this.#reader.checkKeys(entries, [...fields.keys()], label))
      if (!entries.has(meant)) this.unread.add([...path, meant].join("."));
    const values = [...entries].flatMap(([key, { at, value }]) => {
      const field = fields.get(key);
      return field ? [[key, this.read(field, value, [...path, key], at)]] : [];
    });
    return Object.fromEntries(values);
  }
}

/** Reads a map as the body that the API takes for it. `input` is undefined if the schema refuses it. */
export function readSettings<Input>(
  reader: TreeReader,
  schema: z.ZodType<Input>,
  { at, value }: { at: Place; value: Tree },
  whole: string,
): Written & { input: Input | undefined } {
  const settings = new SettingsReader(reader, whole);
  const result = schema.safeParse(settings.read(schema, value, [], at), { error: withUnits });
  for (const issue of result.error?.issues ?? []) {
    const path = issue.path as Path;
    if (settings.unread.has(path.join("."))) continue;
    const message = (issue.code === "invalid_key" && issue.issues[0]?.message) || issue.message;
    reader.note(placeOf(settings, path.join(".")), `${labelOf(path, whole)} ${message}.`);
  }
  return { input: result.data, places: settings.places, templates: settings.templates };
}
