import { counted } from "../../terminal/figures.ts";
import { type Address, titleOf } from "../kinds.ts";
import { messagesHeld } from "../target.ts";
import type { FieldChange } from "./field-changes.ts";
import { isChange, type Part, type Plan } from "./plan.ts";

const SIGNS = { create: "+", change: "~", delete: "-" };
const MOST_NAMED = 5;

interface Change extends Address {
  action: keyof typeof SIGNS;
  fields: FieldChange[];
  /** How many go with what is deleted. */
  messages?: number;
}

export function messagesIn({ kind, view }: Part): number {
  return kind === "queue" || kind === "replay-log" ? messagesHeld(view) : 0;
}

function addressOf({ workspace, kind, name }: Address): Address {
  return { workspace, kind, name };
}

export function fullTitleOf(address: Address): string {
  return `${titleOf(address)} in ${JSON.stringify(address.workspace)}`;
}

function changesOf({ steps, deletions }: Plan): Change[] {
  return [
    ...steps.filter(isChange).map(
      ({ declared, present, changes }): Change => ({
        action: present ? "change" : "create",
        ...addressOf(declared),
        fields: changes,
      }),
    ),
    ...deletions.map(
      (item): Change => ({ action: "delete", ...addressOf(item), fields: [], messages: messagesIn(item) }),
    ),
  ];
}

function uncomparedOf({ steps }: Plan): (Address & { fields: string[] })[] {
  return steps.flatMap(({ declared, uncompared: fields }) =>
    fields.length > 0 ? { ...addressOf(declared), fields } : [],
  );
}

export function planJson(plan: Plan, dryRun: boolean): object {
  return {
    dryRun,
    changes: changesOf(plan).map((change) => ({
      ...change,
      fields: change.fields.map(({ text: _, ...field }) => field),
    })),
    unchanged: plan.steps.filter((step) => !isChange(step)).length,
    undeclared: plan.undeclared.map(addressOf),
    uncomparedSecrets: dryRun ? uncomparedOf(plan) : [],
  };
}

function workspaceLines(workspace: string, changes: Change[]): string[] {
  const lines = changes.flatMap((change) => {
    const indent = change.kind === "workspace" ? "" : "  ";
    const loss = change.messages ? `, with ${counted(change.messages, "message")}` : "";
    const fields = change.fields.map(({ field, text }) => `      ${field}: ${text}`);
    return [`${indent}${SIGNS[change.action]} ${titleOf(change)}${loss}`, ...fields];
  });
  const heading =
    changes[0]?.kind === "workspace" ? [] : [titleOf({ workspace, kind: "workspace", name: "" })];
  return [...heading, ...lines, ""];
}

export function planSummary(plan: Plan, dryRun: boolean): string {
  const changes = changesOf(plan);
  if (changes.length === 0) return `Nothing to change: the server matches ${plan.file}.`;
  const counts = Object.keys(SIGNS).flatMap((action) => {
    const count = changes.filter((change) => change.action === action).length;
    return count === 0 ? [] : `${count} ${dryRun ? `to ${action}` : `${action}d`}`;
  });
  return dryRun
    ? `Dry run: ${counts.join(", ")}. Nothing was changed.`
    : `Applied ${plan.file}: ${counts.join(", ")}.`;
}

/** What is created, changed and deleted, field by field. */
export function changeLines(plan: Plan): string[] {
  const changes = changesOf(plan);
  return [...new Set(changes.map(({ workspace }) => workspace))].flatMap((workspace) =>
    workspaceLines(
      workspace,
      changes.filter((change) => change.workspace === workspace),
    ),
  );
}

export function planLines(plan: Plan, dryRun: boolean): string[] {
  const lines = [...changeLines(plan), planSummary(plan, dryRun)];
  const secrets = uncomparedOf(plan).flatMap(({ fields }) => fields).length;
  if (dryRun && secrets > 0)
    lines.push(
      `${counted(secrets, "secret")} could not be compared, as the server shows none. A real run saves any that differ.`,
    );
  const { undeclared } = plan;
  if (undeclared.length === 0) return lines;
  const more = undeclared.length > MOST_NAMED ? `, and ${undeclared.length - MOST_NAMED} more` : "";
  const named = undeclared.slice(0, MOST_NAMED).map(fullTitleOf).join(", ");
  return [...lines, `Not in the file, and kept without --prune: ${named}${more}.`];
}
