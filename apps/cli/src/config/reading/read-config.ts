import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { definitionFrom, nameKey, validateDefinition } from "@respool/core";
import { KINDS } from "../kinds.ts";
import type { Environment } from "../variables.ts";
import { ConfigError, type Mistake } from "./mistakes.ts";
import { type Entries, parseTree } from "./parse-tree.ts";
import { readServer, type ServerSection } from "./read-server.ts";
import { mistakeIn } from "./read-settings.ts";
import { type Declared, readWorkspaces } from "./read-workspaces.ts";
import { TreeReader } from "./tree-reader.ts";

export interface ConfigFile {
  /** As the operator gave it. */
  name: string;
  declared: Declared[];
  flags: Map<string, unknown>;
}

interface ReadOptions {
  name: string;
  env: Environment;
  server: ServerSection;
  /** For a command that needs to know only where the data is. */
  skipWorkspaces?: boolean;
}

/** UTF-8, or UTF-16 with its byte order mark, as PowerShell's `>` writes it. Lines end in \n. */
function textOf(name: string, bytes: Buffer): string {
  const text = legacyHookDecode(bytes).replace(/\r\n?/g, "\n");
  const unreadable = text.search(/[\0\ufffd]/);
  if (unreadable === -1) return text;
  const lines = text.slice(0, unreadable).split("\n");
  const column = (lines.at(-1)?.length ?? 0) + 1;
  throw new ConfigError(name, [
    { line: lines.length, column, message: "This is not UTF-8 text. Save the file as UTF-8." },
  ]);
}

function checkTopKeys(reader: TreeReader, entries: Entries): void {
  const others: Entries = new Map();
  for (const [key, entry] of entries) {
    if (Object.values(KINDS).some((kind) => key && kind.key === key))
      reader.note(entry.at, `${key} belongs in a workspace: below workspaces, and a name such as default.`);
    // As in a Compose file, these are a place for anchors.
    else if (!key.startsWith("x-")) others.set(key, entry);
  }
  reader.checkKeys(others, ["server", "workspaces"], "the file");
}

/** What every server would refuse, though each value is valid by itself. */
function contradictions(declared: readonly Declared[]): Mistake[] {
  const profileOf = new Map<string, string>();
  return declared.flatMap((item) => {
    if (item.kind === "queue") {
      const refusal = validateDefinition(null, definitionFrom(item.input, null));
      return refusal ? [mistakeIn(item, refusal.fields?.[0]?.field ?? "", refusal.message)] : [];
    }
    if (item.kind !== "client-profile") return [];
    return item.input.members.flatMap((member, index) => {
      const key = JSON.stringify([item.workspace, nameKey(member)]);
      const first = profileOf.get(key) ?? item.name;
      profileOf.set(key, first);
      const message = `This member is in the client profile ${JSON.stringify(first)} too. It can have only one.`;
      return first === item.name ? [] : [mistakeIn(item, `members.${index}`, message)];
    });
  });
}

/** Throws a `ConfigError` that names every mistake. */
export function readConfig(bytes: Buffer, { name, env, server, skipWorkspaces }: ReadOptions): ConfigFile {
  const { tree, mistakes } = parseTree(textOf(name, bytes));
  const reader = new TreeReader(env, mistakes);
  // A template that came out empty must not pass for a file that was applied.
  if (tree.kind === "empty")
    reader.note(tree.at, "The file is empty. It needs the key workspaces or server.");
  const entries: Entries = reader.entries(tree, "The file", "the key workspaces or server") ?? new Map();
  checkTopKeys(reader, entries);
  const [flagsTree, workspacesTree] = ["server", "workspaces"].map((key) => entries.get(key)?.value);
  const flags = flagsTree ? readServer(reader, flagsTree, server) : new Map<string, unknown>();
  const declared = workspacesTree && !skipWorkspaces ? readWorkspaces(reader, workspacesTree) : [];
  mistakes.push(...contradictions(declared));
  if (mistakes.length > 0) throw new ConfigError(name, mistakes);
  return { name, declared, flags };
}
