import type { ImportReport } from "@respool/contracts";
import { jobSummary } from "@respool/contracts";
import type { Command } from "commander";
import { EXIT } from "../../terminal/exit-codes.ts";
import { counted, figure, shortTime, size } from "../../terminal/figures.ts";
import { type Lines, print } from "../../terminal/output.ts";
import { readInput } from "../../terminal/read-input.ts";
import { detachOption, type JobFlags, noteIfRunning, untilEnded } from "../follow-job.ts";
import { clientFor, workspaceCommand } from "../remote-command.ts";

interface ImportFlags extends JobFlags {
  dryRun?: true;
  again?: true;
  toQueue?: string;
  fromWorkspace?: string;
}

const SKIPPED_AS: Record<keyof ImportReport["skipped"], string> = {
  stillFailed: "still among the failures (--again imports them)",
  otherWorkspace: "of another workspace (see --from-workspace)",
  unrouted: "that no queue subscribes to (see --to-queue)",
  damaged: "damaged",
};

function linesOf(
  { failures, bytes, queues, skipped, importedBefore, job }: ImportReport,
  { dryRun, again }: ImportFlags,
): Lines {
  const skips = Object.keys(SKIPPED_AS) as (keyof typeof SKIPPED_AS)[];
  return [
    job
      ? jobSummary(job)
      : dryRun
        ? `Would import ${counted(failures, "failure")} (${size(bytes)}).`
        : "Nothing was imported.",
    ...queues.map(({ queue, count }) => `  ${figure(count)} among the failures of ${queue}`),
    ...skips.map((skip) => skipped[skip] > 0 && `Skipped: ${figure(skipped[skip])} ${SKIPPED_AS[skip]}.`),
    !again &&
      importedBefore &&
      `These were imported at ${shortTime(importedBefore)}. To have them twice, add --again.`,
  ];
}

async function importFailures(path: string, flags: ImportFlags): Promise<void> {
  const client = clientFor(flags);
  const { toQueue, fromWorkspace, dryRun, again } = flags;
  const chunks = readInput(path);
  // fetch would report a file that cannot be read as a server that does not answer.
  const unreadable = new AbortController();
  const body = new ReadableStream<Uint8Array>({
    async pull(stream) {
      try {
        const { value } = await chunks.next();
        if (value) stream.enqueue(value);
        else stream.close();
      } catch (error) {
        unreadable.abort(error);
      }
    },
  });
  const report = await client.call("POST /workspaces/{workspace}/failures/import", {
    query: { toQueue, fromWorkspace, dryRun: dryRun && "true", again: again && "true" },
    body,
    signal: unreadable.signal,
    timeoutMs: Number.POSITIVE_INFINITY,
  });
  report.job &&= await untilEnded(client, report.job, flags);
  if (report.job?.state === "stopped" || report.job?.state === "cancelled") process.exitCode = EXIT.failed;
  await print(flags, report, linesOf(report, flags));
  if (report.job) noteIfRunning(report.job, flags);
}

export function addImport(program: Command): void {
  workspaceCommand(program, "import", {
    description: "turn an export or a message audit log into failures",
    notes: "Nothing is delivered until you replay it. A file is imported whole or not at all.",
    examples: [
      "respool import c12.jsonl --dry-run",
      "gunzip -c old.jsonl.gz | respool import - --to-queue orders",
    ],
  })
    .argument("<file>", "JSON Lines or a JSON array; - for standard input")
    .option("--dry-run", "make every check, and store nothing")
    .option("--to-queue <name>", "put all among this queue's failures")
    .option("--from-workspace <name>", "whose lines to take from a message audit log")
    .option("--again", "also what was imported before, or is still among the failures")
    .addOption(detachOption())
    .action(importFailures);
}
