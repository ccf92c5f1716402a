import type { LogReplayPreview, LogReplayRequest } from "@respool/contracts";
import { type Command, Option } from "commander";
import { type ConfirmFlags, confirm, withConfirmation } from "../../terminal/confirm.ts";
import { CommandError, EXIT } from "../../terminal/exit-codes.ts";
import { counted, shortTime } from "../../terminal/figures.ts";
import type { Lines } from "../../terminal/output.ts";
import { deliverStaleOption, moment } from "../flag-values.ts";
import { detachOption, followJob, type JobFlags } from "../follow-job.ts";
import { clientFor, workspaceCommand } from "../remote-command.ts";

interface LogReplayFlags extends JobFlags, ConfirmFlags {
  from?: string;
  afterId?: string;
  deliverStale?: boolean;
}

function requestOf({ from, afterId, deliverStale = false }: LogReplayFlags): LogReplayRequest {
  if (afterId !== undefined) return { from: "after-id", id: afterId, deliverStale };
  if (from === undefined)
    throw new CommandError("Give --from, such as --from 2h or --from beginning, or --after-id.");
  return from === "beginning" ? { from, deliverStale } : { from: "time", time: from, deliverStale };
}

function linesOf(name: string, preview: LogReplayPreview, { deliverStale }: LogReplayRequest): Lines {
  const { willArrive, first, stale, willDisplace } = preview;
  return [
    `${counted(willArrive, "message")} will arrive in ${name}.`,
    first && `The first is ${first.id}, logged at ${shortTime(first.loggedAt)} on ${first.topic}.`,
    preview.startsAtOldest &&
      "The log does not reach back that far, so the replay starts at its oldest message.",
    stale > 0 &&
      `${counted(stale, "stale message")} will be ${deliverStale ? "among them" : "skipped, unless you add --deliver-stale"}.`,
    willDisplace > 0 && `${counted(willDisplace, "waiting message")} will move to Overflow.`,
    !preview.overflowHasRoom && "Overflow has no room for them, so the replay will be refused.",
  ];
}

async function replayLog(name: string, flags: LogReplayFlags): Promise<void> {
  const client = clientFor(flags);
  // A preview reads the log, however long that is.
  const input = { params: { name }, body: requestOf(flags), timeoutMs: Number.POSITIVE_INFINITY };
  const preview = await client.call("POST /workspaces/{workspace}/queues/{name}/replay/preview", input);
  if (!(await confirm(flags, preview, linesOf(name, preview, input.body), "Start the replay?"))) return;
  const { replay } = await client.call("POST /workspaces/{workspace}/queues/{name}/replay", input);
  if (!replay.job) throw new CommandError("The server named no job for the replay.", EXIT.failed);
  await followJob(client, replay.job, flags);
}

export function addLogReplay(replay: Command): void {
  const command = workspaceCommand(replay, "log <queue>", {
    description: "refill a queue from the replay log, after a preview",
    examples: [
      "respool replay log orders --from 2h --dry-run",
      "respool replay log orders --from 2026-03-01T08:00+01:00",
      "respool replay log orders --from beginning --yes --detach",
    ],
  })
    .option("--from <time|beginning>", "how long ago, or a time with its zone", (text) =>
      text === "beginning" ? text : moment(text),
    )
    .addOption(new Option("--after-id <message>", "begin after this logged message").conflicts("from"))
    .addOption(deliverStaleOption());
  withConfirmation(command).addOption(detachOption()).action(replayLog);
}
