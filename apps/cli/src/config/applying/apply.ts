import type { Grant } from "@respool/contracts";
import type { Command } from "commander";
import { clientFor, type RemoteFlags } from "../../remote/remote-command.ts";
import type { ConfirmFlags } from "../../terminal/confirm.ts";
import { CommandError, EXIT } from "../../terminal/exit-codes.ts";
import { print } from "../../terminal/output.ts";
import { HttpTarget } from "../http-target.ts";
import { loadConfig } from "../load-config.ts";
import { ConfigError } from "../reading/mistakes.ts";
import { isChange, makePlan, type Plan, type Step } from "./plan.ts";
import { planJson, planLines } from "./plan-report.ts";
import { askForConsent, prune } from "./prune.ts";
import { savePlan } from "./save-plan.ts";

interface ApplyFlags extends RemoteFlags, ConfirmFlags {
  prune?: true;
}

function grantsFor(step: Step): Grant[] {
  const { declared, present, changes, uncompared } = step;
  if (!isChange(step) && uncompared.length === 0) return [];
  const hold = { workspace: "paused", queue: "outgoing" }[declared.kind as string];
  return present && changes.some(({ field }) => field === hold)
    ? ["config:write", "durability:write"]
    : ["config:write"];
}

/** Or the work would stop at the first workspace in which one is missing. */
function checkGrants({ steps, deletions, grants }: Plan): void {
  const needs = [
    ...steps.flatMap((step) => grantsFor(step).map((grant) => [step.declared.workspace, grant] as const)),
    ...deletions.map(({ workspace }) => [workspace, "config:write"] as const),
  ];
  const [workspace, grant] = needs.find(([name, one]) => grants.get(name)?.includes(one) === false) ?? [];
  if (grant)
    throw new CommandError(
      `This needs the grant ${grant} on the workspace ${JSON.stringify(workspace)}. Nothing was changed.`,
      EXIT.denied,
    );
}

export async function apply(path: string, flags: ApplyFlags, serve: Command): Promise<void> {
  const target = new HttpTarget(clientFor(flags));
  let plan = await loadConfig(path, serve, { needed: [] })
    .then((config) => makePlan(config, target, flags))
    .catch((error) => {
      throw error instanceof ConfigError ? new CommandError(error.message) : error;
    });
  const dryRun = flags.dryRun ?? false;
  if (!dryRun) {
    checkGrants(plan);
    await askForConsent(plan, flags);
    plan = await savePlan(plan, target);
    // Last, so that the subscriptions of a renamed queue are never without one.
    await prune(plan, target, flags);
  }
  await print(flags, planJson(plan, dryRun), planLines(plan, dryRun));
}
