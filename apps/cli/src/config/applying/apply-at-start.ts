import { Refusal } from "@respool/contracts";
import type { Broker } from "@respool/runtime";
import { StartupError } from "../../startup-error.ts";
import { safeLine, safeLines } from "../../terminal/safe-text.ts";
import { BrokerTarget } from "../broker-target.ts";
import { ConfigError } from "../reading/mistakes.ts";
import type { ConfigFile } from "../reading/read-config.ts";
import { makePlan } from "./plan.ts";
import { changeLines, planSummary } from "./plan-report.ts";
import { savePlan } from "./save-plan.ts";

/** Deletes nothing. Every save can be repeated, so nodes that start together need no lock. Gives lines to print. */
export async function applyAtStart(config: ConfigFile, broker: Broker): Promise<string[]> {
  if (config.declared.length === 0) return [];
  const target = new BrokerTarget(broker);
  try {
    const plan = await savePlan(await makePlan(config, target), target);
    return [...changeLines(plan), planSummary(plan, false)].map(safeLine);
  } catch (error) {
    if (error instanceof ConfigError || error instanceof Refusal)
      throw new StartupError(safeLines(error.message));
    throw error;
  }
}
