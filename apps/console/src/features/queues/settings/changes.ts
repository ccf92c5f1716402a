import {
  applyMergePatch,
  type GivenSecrets,
  type MergePatch,
  movedSecrets,
  type QueueInput,
} from "@respool/contracts";
import { listFault } from "../../../shared/topic-lines.ts";
import type { Faults } from "../../../ui/faults.ts";
import { SYNTAX, TYPE } from "./access-settings.ts";
import {
  columnsOf,
  type Draft,
  entryOf,
  hasOutput,
  keptOutput,
  outputTypeOf,
  type Saved,
  savedHeaderNames,
  savedValue,
} from "./draft.ts";
import { OUTPUT_FORMS, tuningOf } from "./output-settings.ts";
import { SECTIONS } from "./sections.ts";
import { readEntry } from "./setting.ts";

export interface Changes {
  patch: MergePatch<QueueInput>;
  faults: Faults;
}

type Tree = Record<string, unknown>;

function put(tree: Tree, path: string, value: unknown): void {
  const [key = "", inner] = path.split(".");
  tree[key] = inner === undefined ? value : { ...(tree[key] as Tree | undefined), [inner]: value };
}

export function subscriptionsOf(saved: Saved, draft: Draft): string[] {
  if (draft.subscriptions === undefined) return saved.subscriptions;
  // Spaces count in a topic: those that were saved stay, and stray new ones go.
  const existing = new Set(saved.subscriptions);
  const lines = draft.subscriptions.split("\n").map((line) => (existing.has(line) ? line : line.trim()));
  return [...new Set(lines.filter((line) => line !== ""))];
}

function putSecrets(patch: Tree, faults: Record<string, string>, saved: Saved, draft: Draft): void {
  if (draft.removeSecret) put(patch, "output.secret", null);
  else if (draft.secret) put(patch, "output.secret", draft.secret);

  const headers = new Map<string, string | null>(draft.removedHeaders.map((name) => [name, null]));
  const seen = new Set<string>();
  for (const [row, { name: typed, value }] of draft.newHeaders.entries()) {
    const name = typed.trim();
    if (name === "" && value === "") continue;
    if (name === "" || value === "") faults[`output.headers.${row}`] = "Give both a name and a value.";
    if (seen.has(name.toLowerCase())) faults[`output.headers.${row}`] = `${name} is given twice.`;
    seen.add(name.toLowerCase());
    // Under another spelling it would be sent beside the saved header, not in its place.
    headers.set(
      savedHeaderNames(saved).find((one) => one.toLowerCase() === name.toLowerCase()) ?? name,
      value,
    );
  }
  if (headers.size > 0) put(patch, "output.headers", Object.fromEntries(headers));
}

function putPassword(patch: Tree, { password, removePassword }: Draft): void {
  if (removePassword || password) put(patch, "output.password", removePassword ? null : password);
}

function putColumns(patch: Tree, faults: Record<string, string>, saved: Saved, draft: Draft): void {
  const columns = columnsOf(saved, draft).map(({ name, from, source, unique }) => ({
    name: name.trim(),
    from,
    source: ((from === "field" || from === "header") && source?.trim()) || null,
    unique,
  }));
  for (const [row, { name }] of columns.entries()) {
    if (name === "") faults[`output.columns.${row}.name`] = "Enter the column’s name.";
  }
  const before = saved.output?.type === "postgres" ? saved.output.columns : [];
  const textOf = (all: typeof columns): string => JSON.stringify(all, ["name", "from", "source", "unique"]);
  if (textOf(columns) !== textOf(before)) put(patch, "output.columns", columns);
}

const RETYPE = "The URL has another scheme, host or port. Type this again, or remove it.";

/** The saved secrets that cannot follow the URL to its new address, and that the draft has not dealt with yet. */
export function secretsToRetype(saved: Saved, draft: Draft, patch: { output?: unknown }): string[] {
  const output = keptOutput(saved, draft);
  return output && output.type !== "source" && patch.output
    ? movedSecrets(output, patch.output as GivenSecrets, "merged")
    : [];
}

/** The JSON Merge Patch that a draft amounts to. It holds nothing that is as it was. */
export function changesOf(saved: Saved, draft: Draft): Changes {
  const patch: Tree = {};
  const faults: Record<string, string> = {};
  const pushes = hasOutput(saved, draft);

  const subscriptions = subscriptionsOf(saved, draft);
  if (subscriptions.join("\0") !== saved.subscriptions.join("\0")) patch.subscriptions = subscriptions;
  const list = listFault(subscriptions.filter((one) => !saved.subscriptions.includes(one)));
  if (list) faults.subscriptions = list;
  const type = outputTypeOf(saved, draft);
  if (pushes ? !keptOutput(saved, draft) : saved.output) patch.output = pushes ? { type } : null;
  if (pushes && type === "http") putSecrets(patch, faults, saved, draft);
  if (pushes && (type === "postgres" || type === "mqtt")) putPassword(patch, draft);
  if (pushes && type === "postgres") putColumns(patch, faults, saved, draft);

  const outputSettings = pushes
    ? [OUTPUT_FORMS[type].address, ...OUTPUT_FORMS[type].settings, ...tuningOf(type)]
    : [];
  for (const setting of [TYPE, SYNTAX, ...outputSettings, ...SECTIONS.flatMap(({ settings }) => settings)]) {
    if (draft.entries[setting.path] === undefined && !("required" in setting)) continue;
    const read = readEntry(setting, entryOf(saved, draft, setting));
    if ("fault" in read) faults[setting.path] = read.fault;
    else if (read.value !== savedValue(saved, draft, setting.path)) put(patch, setting.path, read.value);
  }
  for (const field of secretsToRetype(saved, draft, patch)) faults[`output.${field}`] ??= RETYPE;
  return { patch, faults };
}

export function isChanged({ patch, faults }: Changes): boolean {
  return Object.keys({ ...patch, ...faults }).length > 0;
}

/** The queue as it would be once saved, as far as the draft can be read. */
export function previewOf(saved: Saved, { patch }: Changes): Saved {
  return applyMergePatch(saved, { ...patch, output: undefined }) as Saved;
}
