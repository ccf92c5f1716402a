import type { SentCopy, SentResult } from "@respool/contracts";
import type { Command } from "commander";
import { type ConfirmFlags, confirm, withConfirmation } from "../../terminal/confirm.ts";
import { CommandError, EXIT } from "../../terminal/exit-codes.ts";
import { counted, figure, shortTime } from "../../terminal/figures.ts";
import { print, printList } from "../../terminal/output.ts";
import { type Column, table } from "../../terminal/table.ts";
import { deliverStaleOption, stopAfterFailuresOption } from "../flag-values.ts";
import { detachOption, followJob, type JobFlags } from "../follow-job.ts";
import { itemsOf } from "../pages.ts";
import { clientFor, commandGroup, workspaceCommand } from "../remote-command.ts";

interface SentFlags extends JobFlags, ConfirmFlags {
  stopAfterFailures?: number;
  source?: string;
  queue?: string;
  cause?: string;
  job?: string;
  all?: true;
  deliverStale?: true;
}

type Filter = Pick<SentFlags, "source" | "queue" | "cause" | "job">;
type Scope = Filter & { ids?: string[]; through?: string };
type Skip = keyof SentResult["skippedAs"];

const COLUMNS: Column<SentCopy>[] = [
  { title: "Copy", cell: ({ id }) => id },
  { title: "Sent", cell: ({ sentAt }) => shortTime(sentAt) },
  { title: "Kept until", cell: ({ keptUntil }) => (keptUntil ? shortTime(keptUntil) : "watched") },
  { title: "Queue", is: "text", isSpare: true, cell: ({ queue }) => queue },
  { title: "Payload", is: "text", cell: ({ preview }) => preview },
];

const SKIPS: Record<Skip, string> = {
  "not-found": "not found",
  watched: "still watched, and may be in the origin",
  stale: "past the expiry or freshness, which needs --deliver-stale",
  "queue-gone": "of a queue that no longer sends to a source",
};

const copies = (count: number): string => `${figure(count)} sent ${count === 1 ? "copy" : "copies"}`;
const filterOf = ({ source, queue, cause, job }: SentFlags): Filter => ({ source, queue, cause, job });

async function list(flags: SentFlags): Promise<void> {
  const client = clientFor(flags);
  const items = itemsOf((page) =>
    client.call("GET /workspaces/{workspace}/sent", { query: { ...filterOf(flags), ...page } }),
  );
  await printList(flags, items, { empty: "No sent copies.", layOut: (all) => table(COLUMNS, all) });
}

/** Null if the operator only looked. */
async function agreedScope(
  ids: string[],
  flags: SentFlags,
  effect: string,
): Promise<{ scope: Scope; total: number } | null> {
  const filter = filterOf(flags);
  if (ids.length === 0 && !flags.all && Object.values(filter).every((value) => value === undefined))
    throw new CommandError("Give ids, a filter such as --job, or --all.");
  if (ids.length > 0 && Object.values(filter).some((value) => value !== undefined))
    throw new CommandError("Give ids or filters, not both.");
  const { total, through } =
    ids.length > 0
      ? { total: new Set(ids).size, through: undefined }
      : await clientFor(flags).call("GET /workspaces/{workspace}/sent", { query: { ...filter, limit: 1 } });
  const scope = { ...filter, through, ids: ids.length > 0 ? ids : undefined };
  const isAgreed = await confirm(flags, { ...scope, total }, [`${copies(total)} ${effect}`], "Go ahead?");
  return isAgreed ? { scope, total } : null;
}

async function toTheEnd(
  flags: SentFlags,
  verb: string,
  step: (cursor: string | undefined) => Promise<SentResult>,
): Promise<void> {
  const sum: SentResult = { done: 0, skippedAs: {}, nextCursor: null };
  do {
    const { done, skippedAs, nextCursor } = await step(sum.nextCursor ?? undefined);
    sum.done += done;
    sum.nextCursor = nextCursor;
    for (const [skip, count] of Object.entries(skippedAs) as [Skip, number][])
      sum.skippedAs[skip] = (sum.skippedAs[skip] ?? 0) + count;
  } while (sum.nextCursor !== null);
  const skips = Object.entries(sum.skippedAs) as [Skip, number][];
  if (skips.length > 0) process.exitCode = EXIT.failed;
  await print(flags, sum, [
    `${counted(sum.done, "message")} ${verb}.`,
    ...skips.map(([skip, count]) => `${figure(count)} skipped: ${SKIPS[skip]}.`),
  ]);
}

async function sendAgain(ids: string[], flags: SentFlags): Promise<void> {
  const agreed = await agreedScope(ids, flags, "will be sent again. A consumer that had one gets it twice.");
  if (!agreed) return;
  const client = clientFor(flags);
  const { deliverStale, stopAfterFailures } = flags;
  const { through } = agreed.scope;
  if (through === undefined) {
    return toTheEnd(flags, "queued to be sent again", () =>
      client.call("POST /workspaces/{workspace}/sent/replay", { body: { ids, deliverStale } }),
    );
  }
  const body = { ...filterOf(flags), through, deliverStale, stopAfterFailures };
  await followJob(client, await client.call("POST /workspaces/{workspace}/sent/replay-all", { body }), flags);
}

async function discard(ids: string[], flags: SentFlags): Promise<void> {
  const agreed = await agreedScope(ids, flags, "will be deleted for good.");
  if (!agreed) return;
  const client = clientFor(flags);
  await toTheEnd(flags, "discarded", (cursor) =>
    client.call("POST /workspaces/{workspace}/sent/discard", {
      body: { ...agreed.scope, cursor, confirmCount: agreed.total },
    }),
  );
}

function withFilters(command: Command): Command {
  return command
    .option("--source <name>", "only those sent through this source")
    .option("--queue <name>", "only this queue's")
    .option("--cause <id>", "only those replayed from this cause")
    .option("--job <id>", "only those that this job sent");
}

const withScope = (command: Command): Command =>
  withConfirmation(withFilters(command).option("--all", "every sent copy of the workspace"));

export function addSent(program: Command): void {
  const sent = commandGroup(program, "sent", {
    description: "list, send again or discard what went to other brokers",
    examples: ["respool sent", "respool sent replay --job j34", "respool sent discard --all"],
  });
  withFilters(
    workspaceCommand(sent, "list", {
      description: "list the sent copies, newest first (the default)",
      examples: ["respool sent --queue rabbit/orders | head"],
      isDefault: true,
    }),
  ).action(list);
  withScope(
    workspaceCommand(sent, "replay [ids...]", {
      description: "send copies to their origins again",
      notes:
        "Without ids it is a job. The exit code is 1 if one of the ids was skipped, or as for any replay.",
      examples: ["respool sent replay f56", "respool sent replay --job j34 --yes"],
    }),
  )
    .addOption(stopAfterFailuresOption())
    .addOption(deliverStaleOption())
    .addOption(detachOption())
    .action(sendAgain);
  withScope(
    workspaceCommand(sent, "discard [ids...]", {
      description: "delete sent copies for good",
      examples: ["respool sent discard --source rabbit --dry-run"],
    }),
  ).action(discard);
}
