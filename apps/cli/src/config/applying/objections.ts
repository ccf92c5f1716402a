import { MOVED_SECRET, movedSecrets } from "@respool/contracts";
import { nameKey } from "@respool/core";
import { idOf } from "../kinds.ts";
import { mistakeIn } from "../reading/contradictions.ts";
import type { Mistake } from "../reading/mistakes.ts";
import { nearest } from "../reading/nearest.ts";
import { messagesHeld } from "../target.ts";
import type { Plan, Step } from "./plan.ts";

type Objection = (step: Step, plan: Plan) => Mistake[];

const newWebhookWithoutUrl: Objection = ({ declared, present }) =>
  declared.kind === "webhook" && !present && declared.input.url === undefined
    ? [mistakeIn(declared, "url", "url is required for a new webhook.")]
    : [];

const partitionsWithMessages: Objection = ({ declared, present }) => {
  if (declared.kind !== "queue" || present?.kind !== "queue") return [];
  const { partitions } = present.view;
  if (declared.input.partitions === partitions || messagesHeld(present.view) === 0) return [];
  const words = `partitions can be changed only while the queue is empty. Keep it at ${partitions} until that is drained.`;
  return [mistakeIn(declared, "partitions", words)];
};

const unknownSource: Objection = ({ declared, changes }, { steps, undeclared, deletions }) => {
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

const secretsLeftBehind: Objection = ({ declared, present }) => {
  const mistakes = (prefix: string, fields: string[]): Mistake[] =>
    fields.map((field) => mistakeIn(declared, `${prefix}url`, `${prefix}${field} ${MOVED_SECRET}.`));
  if (declared.kind === "source" && present?.kind === "source")
    return mistakes("", movedSecrets(present.view, declared.input, "replaced"));
  if (declared.kind !== "queue" || present?.kind !== "queue") return [];
  const [saved, given] = [present.view.output, declared.input.output];
  if (!saved || saved.type === "source" || given?.type !== saved.type) return [];
  return mistakes("output.", movedSecrets(saved, given, "replaced"));
};

const memberElsewhere: Objection = ({ declared }, { undeclared }) => {
  if (declared.kind !== "client-profile") return [];
  return undeclared.flatMap(({ workspace, kind, name, view }) => {
    if (kind !== "client-profile" || workspace !== declared.workspace) return [];
    const taken = new Set(view.members.map(nameKey));
    const index = declared.input.members.findIndex((member) => taken.has(nameKey(member)));
    const words = `This member is in the server's client profile ${JSON.stringify(name)}. Declare that one without it.`;
    return index === -1 ? [] : [mistakeIn(declared, `members.${index}`, words)];
  });
};

/** What does not fit the server as it is now, and would stop the work halfway. */
export function objections(plan: Plan): Mistake[] {
  const all = [
    newWebhookWithoutUrl,
    partitionsWithMessages,
    unknownSource,
    secretsLeftBehind,
    memberElsewhere,
  ];
  return plan.steps.flatMap((step) => all.flatMap((objection) => objection(step, plan)));
}
