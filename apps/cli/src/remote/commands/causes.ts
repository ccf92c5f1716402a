import { type Cause, causeSize, type Deletion, type Failure, jobSummary } from "@respool/contracts";
import type { Command } from "commander";
import { counted, figure, shortTime } from "../../terminal/figures.ts";
import { note, print, printList, widthOf, write } from "../../terminal/output.ts";
import { type Column, facts, table } from "../../terminal/table.ts";
import { causeBars, KIND_WORDS, outcomeOf } from "../cause-words.ts";
import { wholeNumber } from "../flag-values.ts";
import { allItemsOf, itemsOf } from "../pages.ts";
import { clientFor, commandGroup, hint, type RemoteFlags, workspaceCommand } from "../remote-command.ts";

const CAUSE_COLUMNS: Column<Cause>[] = [
  { title: "Cause", cell: ({ id }) => id },
  { title: "Failures", is: "figure", cell: (cause) => figure(causeSize(cause)) },
  { title: "Kind", cell: ({ kind }) => KIND_WORDS[kind] },
  { title: "Queue", cell: ({ queue }) => queue },
  { title: "Error", cell: ({ template }) => template },
];

const FAILURE_COLUMNS: Column<Failure>[] = [
  { title: "Failure", cell: ({ id }) => id },
  { title: "Failed at", cell: ({ failedAt }) => shortTime(failedAt) },
  { title: "Topic", is: "text", isSpare: true, cell: ({ topic }) => topic },
  { title: "Start of the body", is: "text", cell: ({ preview }) => preview },
];

function deletionWords({ withinDay, withinWeek, firstAt }: Deletion): string {
  const due = withinDay > 0 ? `${figure(withinDay)} within 1 day` : `${figure(withinWeek)} within 7 days`;
  return `${due}, from ${shortTime(firstAt)}. To keep them longer: respool queues set --keep-failures`;
}

function detailOf(cause: Cause): string[] {
  const [sample, ...more] = cause.sampleError?.split(/\r?\n/) ?? [];
  return facts([
    ["Cause", cause.id],
    ["Failures", figure(causeSize(cause))],
    ["In Overflow", cause.overflow > 0 && `${figure(cause.overflow)} of them`],
    ["Kind", `${KIND_WORDS[cause.kind]} (${cause.reason})`],
    ["Queue", cause.queueGone ? `${cause.queue} (deleted)` : cause.queue],
    ["Output", cause.output !== cause.queue && cause.output],
    ["Error", cause.template],
    ["For example", sample],
    ...more.map((line) => ["", line.replaceAll("\t", "  ")] as const),
    ["First", shortTime(cause.firstAt)],
    ["Last", shortTime(cause.lastAt)],
    ["Deletion", cause.deletion && deletionWords(cause.deletion)],
    ["Came back", cause.cameBackAt && shortTime(cause.cameBackAt)],
    ["Owner", cause.handover?.owner],
    ["Note", cause.handover?.note],
    ["Test", cause.test && outcomeOf(cause.test)],
    ["Job", cause.job && jobSummary(cause.job)],
    ["Through", cause.through],
  ]);
}

async function list(flags: RemoteFlags & { queue?: string }): Promise<void> {
  const client = clientFor(flags);
  const { stdout } = process;
  let totals = { total: 0, causes: 0 };
  let largest: string | undefined;
  const causes = itemsOf(async (page) => {
    const answer = await client.call("GET /workspaces/{workspace}/causes", {
      query: { ...page, queue: flags.queue, includeOverflow: true },
    });
    totals = answer;
    largest ??= answer.items[0]?.id;
    return answer;
  });
  await printList(flags, causes, {
    empty:
      flags.queue === undefined
        ? "No causes."
        : `No cause is of a queue named ${JSON.stringify(flags.queue)}.`,
    layOut: (all) =>
      stdout.isTTY
        ? causeBars(
            all.map((cause) => ({ ...cause, count: causeSize(cause) })),
            widthOf(),
            stdout.hasColors(),
          )
        : table(CAUSE_COLUMNS, all),
  });
  if (stdout.isTTY && totals.total > 0)
    note(
      flags,
      "",
      `${counted(totals.total, "failure")}, ${counted(totals.causes, "cause")}.`,
      largest && `Look closer: ${hint(flags, "causes show", largest)}`,
    );
}

async function show(id: string, flags: RemoteFlags & { failures: number }): Promise<void> {
  const client = clientFor(flags);
  const cause = await client.call("GET /workspaces/{workspace}/causes/{id}", { params: { id } });
  const failures = await allItemsOf(
    (page) =>
      client.call("GET /workspaces/{workspace}/failures", {
        query: { ...page, cause: id, includeOverflow: true },
      }),
    flags.failures,
  );
  await print(flags, { ...cause, failures }, detailOf(cause));
  if (!flags.json && failures.length > 0) await write(`\nThe oldest:\n${table(FAILURE_COLUMNS, failures)}`);
}

export function addCauses(program: Command): void {
  const causes = commandGroup(program, "causes", {
    description: "list why messages failed, largest cause first",
    examples: ["respool causes", "respool causes --queue orders", "respool causes show c12"],
  });
  workspaceCommand(causes, "list", {
    description: "list the causes, largest first (the default)",
    examples: ["respool causes --queue orders", "respool causes --json | jq -r .id"],
    isDefault: true,
  })
    .option("-q, --queue <name>", "only this queue's")
    .action(list);
  workspaceCommand(causes, "show <cause>", {
    description: "show a cause, with its oldest failures",
    examples: ["respool causes show c12 --failures 20"],
  })
    .option("--failures <count>", "how many to list", wholeNumber(0), 5)
    .action(show);
}
