import { causeSize, whatStays } from "@respool/contracts";
import type { Command } from "commander";
import { type ConfirmFlags, confirm, withConfirmation } from "../../terminal/confirm.ts";
import { CommandError } from "../../terminal/exit-codes.ts";
import { counted, figure, shortTime } from "../../terminal/figures.ts";
import { facts } from "../../terminal/table.ts";
import { throughOption, wholeNumber } from "../flag-values.ts";
import { detachOption, followJob, type JobFlags } from "../follow-job.ts";
import { clientFor, workspaceCommand } from "../remote-command.ts";

interface DiscardFlags extends JobFlags, ConfirmFlags {
  through?: string;
  confirmCount?: number;
}

async function discard(id: string, flags: DiscardFlags): Promise<void> {
  if (flags.confirmCount !== undefined && flags.through === undefined)
    throw new CommandError("--confirm-count needs --through.");
  const client = clientFor(flags);
  const params = { id };
  const cause = await client.call("GET /workspaces/{workspace}/causes/{id}", { params });
  const logs = await client.call("GET /log-settings", {});
  const { hasReplayLog } = await client.call("GET /workspaces/{workspace}", {});
  const isOfNow = flags.through === undefined;
  const through = flags.through ?? cause.through;
  const count = counted(causeSize(cause), "failure");
  const lines = [
    isOfNow
      ? `${count} will be deleted for good. Any that come later stay.`
      : `Of ${count}, those up to the mark will be deleted for good.`,
    ...facts([
      ["Queue", cause.queue],
      ["Error", cause.template],
      ["Failed", `${shortTime(cause.firstAt)} to ${shortTime(cause.lastAt)}`],
      ["Through", through],
      ["In Overflow", cause.overflow > 0 && `${figure(cause.overflow)} of them`],
    ]),
    "What stays elsewhere:",
    ...whatStays({ logs, hasReplayLog, isCause: true }).map((sentence) => `  ${sentence}`),
  ];
  if (!(await confirm(flags, cause, lines, "Discard them?"))) return;
  const body = {
    through,
    includeOverflow: true,
    confirmCount: isOfNow ? causeSize(cause) : flags.confirmCount,
  };
  await followJob(
    client,
    await client.call("POST /workspaces/{workspace}/causes/{id}/discard", { params, body }),
    flags,
  );
}

export function addDiscard(program: Command): void {
  const command = workspaceCommand(program, "discard <cause>", {
    description: "delete a cause's failures for good, after showing them",
    examples: [
      "respool discard c12",
      "respool discard c12 --dry-run",
      'respool discard c12 --through "$MARK" --confirm-count 251 --yes',
    ],
  })
    .addOption(throughOption())
    .option(
      "--confirm-count <count>",
      "with --through: the count shown with that mark; needed over 100",
      wholeNumber(0),
    );
  withConfirmation(command).addOption(detachOption()).action(discard);
}
