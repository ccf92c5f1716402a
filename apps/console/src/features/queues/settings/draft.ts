import {
  defaultOutputName,
  type Output,
  type OutputColumn,
  type Queue,
  retentionOf,
} from "@respool/contracts";
import type { HeaderRow } from "../fields/header-rows.tsx";
import { OUTPUT_DEFAULTS, QUEUE_DEFAULTS, TYPE_DEFAULTS } from "./defaults.ts";
import { type Entry, type Setting, toEntry, valueAt } from "./setting.ts";

/** Only what was touched. The rest of the form shows the live queue, so a refresh can clear nothing. */
export interface Draft {
  name?: string;
  subscriptions?: string;
  hasOutput?: boolean;
  outputType?: Output["type"];
  columns?: readonly OutputColumn[];
  password?: string;
  removePassword?: boolean;
  entries: Readonly<Record<string, Entry>>;
  secret?: string;
  removeSecret?: boolean;
  newHeaders: readonly HeaderRow[];
  removedHeaders: readonly string[];
}

export const NEW_COLUMN: OutputColumn = { name: "", from: "field", source: null, unique: false };

export const EMPTY_DRAFT: Draft = { entries: {}, newHeaders: [], removedHeaders: [] };

/** What a draft is laid over: a queue, or the defaults of a new one. */
export type Saved = Omit<Queue, "name" | "stats" | "totals" | "replay" | "through">;

export const NEW_QUEUE: Saved = { ...QUEUE_DEFAULTS, subscriptions: [], output: null };

export function outputTypeOf(saved: Saved, draft: Draft): Output["type"] {
  return draft.outputType ?? saved.output?.type ?? "http";
}

/** The saved output, unless the draft is of another type and so starts afresh. */
export function keptOutput(saved: Saved, draft: Draft): Output | null {
  return saved.output?.type === outputTypeOf(saved, draft) ? saved.output : null;
}

export function savedValue(saved: Saved, draft: Draft, path: string): unknown {
  const output = keptOutput(saved, draft);
  // The API shows a default as the name of an output that has none of its own.
  if (path === "output.name") return output && output.name !== defaultOutputName(output) ? output.name : null;
  const defaults = { ...OUTPUT_DEFAULTS, ...TYPE_DEFAULTS[outputTypeOf(saved, draft)] };
  const failureRetention =
    saved === NEW_QUEUE && hasOutput(saved, draft)
      ? retentionOf({ output: { type: outputTypeOf(saved, draft) } })
      : saved.failureRetention;
  return valueAt({ ...saved, failureRetention, output: output ?? defaults }, path);
}

export function savedHeaderNames(saved: Saved): string[] {
  return saved.output?.type === "http" ? saved.output.headerNames : [];
}

export function columnsOf(saved: Saved, draft: Draft): readonly OutputColumn[] {
  return draft.columns ?? (saved.output?.type === "postgres" ? saved.output.columns : [NEW_COLUMN]);
}

export function entryOf(saved: Saved, draft: Draft, setting: Setting): Entry {
  return draft.entries[setting.path] ?? toEntry(setting, savedValue(saved, draft, setting.path));
}

export function typeOf(saved: Saved, draft: Draft): Saved["type"] {
  return (draft.entries.type ?? saved.type) === "topic-endpoint" ? "topic-endpoint" : "queue";
}

export function hasOutput(saved: Saved, draft: Draft): boolean {
  return draft.hasOutput ?? saved.output !== null;
}
