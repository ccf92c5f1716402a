import { createHash } from "node:crypto";
import { DEFAULT_WORKSPACE, isObject } from "@respool/contracts";
import { Document, visit } from "yaml";
import { unicodeEscape } from "../../terminal/safe-text.ts";
import { type Address, KINDS, type Present } from "../kinds.ts";
import { type Field, settingsFields, writtenValue } from "../settings-fields.ts";
import { escapeVariables, placeholder } from "../variables.ts";

export type ConfigFormat = "yaml" | "json";

type Branch = Record<string, unknown>;

/** Any other text is quoted, also where this reader could do without. */
const NEEDS_NO_QUOTES = /^(\$\{\w+\}|\w[\w ./:@-]*)$/;

interface SecretField extends Address {
  path: string[];
}

function plainName({ workspace, kind, name, path }: SecretField): string {
  return [kind, workspace === DEFAULT_WORKSPACE ? "" : workspace, name, path.at(-1)]
    .join("_")
    .toUpperCase()
    .replace(/[^A-Z0-9]+/g, "_");
}

/** Gives each secret a variable of its own, such as `QUEUE_ORDERS_SECRET`. */
function secretNamer(all: readonly SecretField[]): (secret: SecretField) => string {
  const uses = new Map<string, number>();
  for (const name of all.map(plainName)) uses.set(name, (uses.get(name) ?? 0) + 1);
  return (secret) => {
    const plain = plainName(secret);
    if (uses.get(plain) === 1) return plain;
    // Numbers would shift when a queue is added, and send one destination another's secret.
    const hash = createHash("sha256").update(JSON.stringify([secret.workspace, secret.name, secret.path]));
    return `${plain}_${hash.digest("hex").slice(0, 8).toUpperCase()}`;
  };
}

function branchAt(root: Branch, keys: readonly string[]): Branch {
  // Without a prototype, as a queue may be called "constructor".
  return keys.reduce((branch, key) => {
    branch[key] ??= Object.create(null);
    return branch[key] as Branch;
  }, root);
}

function keysOf({ workspace, kind, name }: Present): string[] {
  return ["workspaces", workspace, KINDS[kind].key, name].filter(Boolean).map(escapeVariables);
}

/** What a thing is, and where it sends, is read first. */
const FIRST_KEYS = ["type", "subscriptions", "url", "output"];

function givenFields(item: Present): (Address & Field)[] {
  const rank = ({ path: [key = ""] }: Field): number => [...FIRST_KEYS, key].indexOf(key);
  return [...settingsFields(item).values()]
    .filter(({ isDefault }) => !isDefault)
    .sort((a, b) => rank(a) - rank(b))
    .map((field) => ({ ...item, ...field }));
}

function escaped(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(escaped);
  if (isObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, escaped(one)]));
  return typeof value === "string" ? escapeVariables(value) : value;
}

/** Left as they are, these would act on a terminal, break a line, or pass for a wrong encoding. */
function withEscapes(text: string): string {
  return text.replace(/[\x7f-\x9f\u2028\u2029\ufeff\ufffd\p{Bidi_Control}]/gu, unicodeEscape);
}

function yamlOf(root: Branch): string {
  // YAML 1.1 quotes `no` and `on` too, for the sake of other tools.
  const document = new Document(root, { aliasDuplicateObjects: false, compat: "yaml-1.1" });
  visit(document, {
    Scalar(_, scalar) {
      if (typeof scalar.value === "string" && !NEEDS_NO_QUOTES.test(scalar.value))
        scalar.type = "QUOTE_DOUBLE";
    },
  });
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true });
}

/** A file that declares these things, without their defaults, and the variables that it needs for their secrets. */
export function writeConfig(
  items: readonly Present[],
  format: ConfigFormat,
): { text: string; variables: string[] } {
  const root: Branch = { workspaces: Object.create(null) };

  const secrets = items.flatMap((item) => givenFields(item).filter(({ isSecret }) => isSecret));
  const nameOf = secretNamer(secrets);
  for (const item of items) {
    const settings = branchAt(root, keysOf(item));
    for (const field of givenFields(item)) {
      const value = field.isSecret ? placeholder(nameOf(field)) : escaped(writtenValue(field));
      branchAt(settings, field.path.slice(0, -1))[field.path.at(-1) ?? ""] = value;
    }
  }
  const text = format === "json" ? `${JSON.stringify(root, null, 2)}\n` : yamlOf(root);
  return { text: withEscapes(text), variables: secrets.map(nameOf) };
}
