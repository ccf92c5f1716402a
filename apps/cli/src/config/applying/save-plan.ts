import type { OutputInput, Queue } from "@respool/contracts";
import { nameKey, namesIn } from "@respool/core";
import { KINDS, titleOf } from "../kinds.ts";
import { mistakeLine } from "../reading/mistakes.ts";
import { mistakeIn } from "../reading/read-settings.ts";
import type { Target } from "../target.ts";
import { changedSecret } from "./field-changes.ts";
import { isChange, leftOutSwitches, type Plan, type Step } from "./plan.ts";

/** Room for what others do during one call. */
const AUDIT_ENTRIES = 50;

/** A merge would keep the name and the headers that the file does not have. */
function outputPatch(output: OutputInput | null, before: Queue["output"]): object | null {
  if (!output) return null;
  const patch = { ...output, name: output.name ?? null };
  if (output.type !== "http" || before?.type !== "http" || !output.headers) return patch;
  return {
    ...patch,
    headers: { ...Object.fromEntries(before.headerNames.map((name) => [name, null])), ...output.headers },
  };
}

function saveStep({ declared, present, changes }: Step, target: Target): Promise<unknown> {
  if (!present || declared.kind === "webhook" || declared.kind === "client-profile")
    return target.put(declared);
  if (declared.kind === "source") {
    const { draining } =
      present.kind === "source" && leftOutSwitches(declared).length > 0 ? present.view : declared.input;
    return target.put({ ...declared, input: { ...declared.input, draining } });
  }
  // A switch is sent only to be changed: it may need another grant, and an operator may have just thrown it.
  const patch: Record<string, unknown> = { ...declared.input };
  for (const key of KINDS[declared.kind].switches)
    if (!changes.some(({ field }) => field === key)) delete patch[key];
  if (declared.kind === "queue" && present.kind === "queue")
    patch.output = outputPatch(declared.input.output, present.view.output);
  return target.patch(declared, patch);
}

/** The server refuses a member who is still in another profile, so those who move leave first. */
async function releaseMembers({ steps, deletions }: Plan, target: Target): Promise<void> {
  const wanted = steps.flatMap(({ declared }) => (declared.kind === "client-profile" ? declared : []));
  for (const profile of [...steps.map(({ present }) => present), ...deletions]) {
    if (profile?.kind !== "client-profile") continue;
    const keysIn = (isOwn: boolean): Set<string> =>
      new Set(
        wanted
          .filter(
            ({ workspace, name }) => workspace === profile.workspace && (name === profile.name) === isOwn,
          )
          .flatMap(({ input }) => input.members.flatMap((one) => [one, ...namesIn(one)]))
          .map(nameKey),
      );
    const [staying, elsewhere] = [keysIn(true), keysIn(false)];
    const members = profile.view.members.filter(
      (one) => staying.has(nameKey(one)) || !elsewhere.has(nameKey(one)),
    );
    if (members.length < profile.view.members.length)
      await target.put({ ...profile, input: { ...profile.view, members } });
  }
}

/** The server shows no secret, but its audit trail has an entry only for a save that changed something. */
async function sendSecrets(step: Step, target: Target): Promise<Step> {
  const { workspace, kind, name } = step.declared;
  const seen = new Set((await target.audit(workspace, AUDIT_ENTRIES)).map(({ id }) => id));
  await saveStep(step, target);
  const wasChanged = (await target.audit(workspace, AUDIT_ENTRIES)).some(
    (entry) => !seen.has(entry.id) && entry.action === `${kind}.change` && entry.target === name,
  );
  return { ...step, changes: wasChanged ? [changedSecret(step.uncompared.join(" or "))] : [] };
}

/** Creates and changes, and gives the plan as it turned out. An error gains a line on how far it came. */
export async function savePlan(plan: Plan, target: Target): Promise<Plan> {
  const steps: Step[] = [];
  const firstProfile = plan.steps.find(({ declared }) => declared.kind === "client-profile");
  for (const step of plan.steps) {
    try {
      if (step === firstProfile) await releaseMembers(plan, target);
      if (isChange(step)) await saveStep(step, target);
      steps.push(isChange(step) || step.uncompared.length === 0 ? step : await sendSecrets(step, target));
    } catch (error) {
      const made = `${steps.filter(isChange).length} of ${plan.steps.filter(isChange).length} changes`;
      const message = `Stopped at the ${titleOf(step.declared)}, after ${made}. Another run goes on from there.`;
      if (error instanceof Error)
        error.message += `\n${mistakeLine(plan.file, mistakeIn(step.declared, "", message))}`;
      throw error;
    }
  }
  return { ...plan, steps };
}
