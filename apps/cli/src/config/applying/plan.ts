import { type Grant, MOVED_SECRET, movedSecrets } from "@respool/contracts";
import { nameKey } from "@respool/core";
import { idOf, isMadeByBroker, KIND_ORDER, KINDS, type Present } from "../kinds.ts";
import { ConfigError, type Mistake } from "../reading/mistakes.ts";
import { nearest } from "../reading/nearest.ts";
import type { ConfigFile } from "../reading/read-config.ts";
import { mistakeIn } from "../reading/read-settings.ts";
import type { Declared } from "../reading/read-workspaces.ts";
import { messagesHeld, type Target } from "../target.ts";
import { type Comparison, compare } from "./field-changes.ts";

export interface Step extends Comparison {
  declared: Declared;
  present: Present | undefined;
}

export type Part = Exclude<Present, { kind: "workspace" }>;

export interface Plan {
  file: string;
  /** One for each thing in the file, in the order in which they can be saved. */
  steps: Step[];
  /** What the file's workspaces hold beyond the file, and is to go or to stay. */
  deletions: Part[];
  undeclared: Part[];
  /** The caller's, in each of the file's workspaces that exists. */
  grants: Map<string, readonly Grant[]>;
}

export function isChange({ present, changes }: Step): boolean {
  return !present || changes.length > 0;
}

export function leftOutSwitches({ kind, places }: Declared): string[] {
  return KINDS[kind].switches.filter((field) => !places.has(field));
}

type Check = (step: Step, plan: Plan) => Mistake[];

const newWebhookWithoutUrl: Check = ({ declared, present }) =>
  declared.kind === "webhook" && !present && declared.input.url === undefined
    ? [mistakeIn(declared, "url", "url is required for a new webhook.")]
    : [];

const partitionsWithMessages: Check = ({ declared, present }) => {
  if (declared.kind !== "queue" || present?.kind !== "queue") return [];
  const { partitions } = present.view;
  if (declared.input.partitions === partitions || messagesHeld(present.view) === 0) return [];
  const message = `partitions can be changed only while the queue is empty. Keep it at ${partitions} until that is drained.`;
  return [mistakeIn(declared, "partitions", message)];
};

const unknownSource: Check = ({ declared, changes }, { steps, undeclared, deletions }) => {
  if (declared.kind !== "queue" || declared.input.output?.type !== "source") return [];
  const { workspace } = declared;
  const { source } = declared.input.output;
  if (deletions.some((item) => idOf(item) === idOf({ workspace, kind: "source", name: source })))
    return [mistakeIn(declared, "output.source", "This source is not in the file, and so would be deleted.")];
  const known = [...steps.map((step) => step.declared), ...undeclared]
    .filter((item) => item.kind === "source" && item.workspace === workspace)
    .map(({ name }) => name);
  if (known.includes(source) || !changes.some(({ field }) => field === "output.source")) return [];
  const meant = nearest(source, known);
  const advice = meant ? ` Did you mean ${JSON.stringify(meant)}?` : "";
  return [mistakeIn(declared, "output.source", `The workspace has no such source.${advice}`)];
};

const secretsLeftBehind: Check = ({ declared, present }) => {
  const mistakes = (prefix: string, fields: string[]): Mistake[] =>
    fields.map((field) => mistakeIn(declared, `${prefix}url`, `${prefix}${field} ${MOVED_SECRET}.`));
  if (declared.kind === "source" && present?.kind === "source")
    return mistakes("", movedSecrets(present.view, declared.input, "replaced"));
  if (declared.kind !== "queue" || present?.kind !== "queue") return [];
  const [saved, given] = [present.view.output, declared.input.output];
  if (!saved || saved.type === "source" || given?.type !== saved.type) return [];
  return mistakes("output.", movedSecrets(saved, given, "replaced"));
};

const memberElsewhere: Check = ({ declared }, { undeclared }) => {
  if (declared.kind !== "client-profile") return [];
  return undeclared.flatMap(({ workspace, kind, name, view }) => {
    if (kind !== "client-profile" || workspace !== declared.workspace) return [];
    const taken = new Set(view.members.map(nameKey));
    const index = declared.input.members.findIndex((member) => taken.has(nameKey(member)));
    const message = `This member is in the server's client profile ${JSON.stringify(name)}. Declare that one without it.`;
    return index === -1 ? [] : [mistakeIn(declared, `members.${index}`, message)];
  });
};

/** What does not fit the server as it is now, and would stop the work halfway. */
function validatePlan(plan: Plan): Mistake[] {
  const all = [
    newWebhookWithoutUrl,
    partitionsWithMessages,
    unknownSource,
    secretsLeftBehind,
    memberElsewhere,
  ];
  return plan.steps.flatMap((step) => all.flatMap((check) => check(step, plan)));
}

/** Changes nothing. Throws a `ConfigError` for what the server can be seen to refuse. */
export async function makePlan(config: ConfigFile, target: Target, { prune = false } = {}): Promise<Plan> {
  const existing = new Map<string, Present>();
  const grants: Plan["grants"] = new Map();
  for (const workspace of new Set(config.declared.map((item) => item.workspace))) {
    const state = await target.read(workspace);
    if (state) grants.set(workspace, state.grants);
    for (const item of state?.items ?? []) existing.set(idOf(item), item);
  }
  const steps = config.declared
    .toSorted((a, b) => KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind))
    .map((declared): Step => {
      const present = existing.get(idOf(declared));
      existing.delete(idOf(declared));
      return { declared, present, ...compare(declared, present, leftOutSwitches(declared)) };
    });
  const others = [...existing.values()].filter((item): item is Part => !isMadeByBroker(item)).reverse();
  const plan = {
    file: config.name,
    steps,
    deletions: prune ? others : [],
    undeclared: prune ? [] : others,
    grants,
  };
  const mistakes = validatePlan(plan);
  if (mistakes.length > 0) throw new ConfigError(config.name, mistakes);
  return plan;
}
