import type { Command } from "commander";
import {
  deliverStaleOption,
  newKeysOption,
  positiveNumber,
  stopAfterFailuresOption,
  type TargetFlags,
  throughOption,
  toQueueOption,
} from "../flag-values.ts";
import { detachOption, EXIT_NOTE, followJob, type JobFlags } from "../follow-job.ts";
import { clientFor, commandGroup, workspaceCommand } from "../remote-command.ts";
import { addLogReplay } from "./log-replay.ts";

interface ReplayFlags extends JobFlags, TargetFlags {
  through?: string;
  perSecond?: number;
  stopAfterFailures?: number;
}

async function replayCause(id: string, flags: ReplayFlags): Promise<void> {
  const client = clientFor(flags);
  const { through, perSecond, stopAfterFailures, deliverStale, toQueue, newKeys } = flags;
  const job = await client.call("POST /workspaces/{workspace}/causes/{id}/replay", {
    params: { id },
    body: { includeOverflow: true, through, perSecond, stopAfterFailures, deliverStale, toQueue, newKeys },
  });
  await followJob(client, job, flags);
}

export function addReplay(program: Command): void {
  const replay = commandGroup(program, "replay", {
    description: "replay a cause's failures, or a queue from the replay log",
    notes: `The options above are for a cause. For the others: respool replay log --help
${EXIT_NOTE}`,
    examples: [
      "respool replay c12",
      "respool replay c12 --per-second 50",
      "respool replay log orders --from 2h",
    ],
  }).usage("<cause> [options] | log <queue> [options]");
  workspaceCommand(replay, "cause <cause>", {
    description: "replay a cause's failures, oldest first (the default)",
    notes: EXIT_NOTE,
    examples: ["respool replay c12 --per-second 50", "respool replay c12 --to-queue orders-v2 --detach"],
    isDefault: true,
  })
    .option("--per-second <count>", "the pace (default: no limit)", positiveNumber)
    .addOption(stopAfterFailuresOption())
    .addOption(deliverStaleOption())
    .addOption(newKeysOption())
    .addOption(toQueueOption())
    .addOption(throughOption())
    .addOption(detachOption())
    .action(replayCause);
  addLogReplay(replay);
}
