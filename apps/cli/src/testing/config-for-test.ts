import { Respool } from "@respool/client";
import type { LocalServer } from "@respool/testing/local-server";
import { makePlan } from "../config/applying/plan.ts";
import { planLines } from "../config/applying/plan-report.ts";
import { savePlan } from "../config/applying/save-plan.ts";
import { HttpTarget } from "../config/http-target.ts";
import { type ConfigFile, readConfig } from "../config/reading/read-config.ts";
import type { Target } from "../config/target.ts";
import type { Environment } from "../config/variables.ts";

export function httpTargetOf({ url, adminToken }: LocalServer): HttpTarget {
  return new HttpTarget(new Respool({ url, token: adminToken }));
}

/** An object is what the workspace `default` holds. */
export function configOf(content: string | object, env: Environment = {}): ConfigFile {
  const text = typeof content === "string" ? content : JSON.stringify({ workspaces: { default: content } });
  return readConfig(Buffer.from(text), { name: "f", env, server: { options: [], needed: [], folder: "." } });
}

/** Applies a file without the command's process, and gives what that would print. */
export async function applyTo(target: Target, content: string | object, env?: Environment): Promise<string> {
  return planLines(await savePlan(await makePlan(configOf(content, env), target), target), false).join("\n");
}
