import { resolve } from "node:path";
import { InvalidArgumentError, type Option } from "commander";
import { unitOf } from "../schema-parts.ts";
import type { Tree } from "./parse-tree.ts";
import { readNumber } from "./read-scalar.ts";
import type { TreeReader } from "./tree-reader.ts";

export interface ServerSection {
  /** The flags of `serve`, which say what the keys are and check their values. */
  options: readonly Option[];
  /** The keys that this command will use. The variables of the others need not be set. */
  needed: readonly string[];
  /** What a relative path starts from. */
  folder: string;
}

/** For a flag that takes JSON. */
function plainData(reader: TreeReader, tree: Tree, label: string, mayBeUnset: boolean): unknown {
  if (tree.kind !== "map") return reader.text(tree, label, mayBeUnset)?.text;
  return Object.fromEntries(
    [...tree.entries].map(([key, { value }]) => [key, plainData(reader, value, label, mayBeUnset)]),
  );
}

function readFlag(reader: TreeReader, option: Option, tree: Tree, section: ServerSection): unknown {
  const key = option.attributeName();
  const label = `server.${key}`;
  const mayBeUnset = !section.needed.includes(key);
  if (tree.kind === "map" && option.flags.endsWith("<json>"))
    return JSON.stringify(plainData(reader, tree, label, mayBeUnset));
  let text = reader.text(tree, label, mayBeUnset)?.text;
  if (text === undefined) return undefined;
  const unit = unitOf(key);
  if (unit) {
    const amount = readNumber(text, unit);
    if ("fault" in amount) return reader.note(tree.at, `${label} ${amount.fault}`);
    text = String(amount.value);
  }
  try {
    const value = option.parseArg ? option.parseArg<unknown>(text, undefined) : text;
    return /<(file|folder)>$/.test(option.flags) ? resolve(section.folder, text) : value;
  } catch (error) {
    if (!(error instanceof InvalidArgumentError)) throw error;
    return reader.note(tree.at, `${label} is invalid. ${error.message}`);
  }
}

/** The values of the needed flags, as the command line would give them. */
export function readServer(reader: TreeReader, tree: Tree, section: ServerSection): Map<string, unknown> {
  const flags = new Map<string, unknown>();
  const entries = reader.entries(tree, "server");
  if (!entries) return flags;
  const options = new Map(section.options.map((option) => [option.attributeName(), option]));
  reader.checkKeys(entries, [...options.keys()], "server");
  for (const [key, { value }] of entries) {
    const option = options.get(key);
    const flag = option && readFlag(reader, option, value, section);
    if (section.needed.includes(key)) flags.set(key, flag);
  }
  return flags;
}
