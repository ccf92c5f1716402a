import { ApiError } from "@respool/client";
import { type Command, Option } from "commander";
import { notEmpty } from "../../flags.ts";
import { CommandError } from "../../terminal/exit-codes.ts";
import { size } from "../../terminal/figures.ts";
import { note, print, write } from "../../terminal/output.ts";
import { safeLines } from "../../terminal/safe-text.ts";
import { moment } from "../flag-values.ts";
import { interruption } from "../interruption.ts";
import { clientFor, type RemoteFlags, workspaceCommand } from "../remote-command.ts";
import { chunksOf, saveDownload, targetOf } from "../save-download.ts";

const ENDPOINTS = {
  jsonl: "GET /workspaces/{workspace}/failures/export",
  csv: "GET /workspaces/{workspace}/failures/export.csv",
} as const;

const NO_MATCH = "No failure matches.";

interface ExportFlags extends RemoteFlags {
  cause?: string;
  queue?: string;
  search?: string;
  from?: string;
  before?: string;
  format?: keyof typeof ENDPOINTS;
  output?: string;
  force?: true;
}

async function exportFailures(flags: ExportFlags): Promise<void> {
  const { cause, queue, search, from, before, output = "-" } = flags;
  const format = flags.format ?? (/\.csv$/i.test(output) ? "csv" : "jsonl");
  const path = output === "-" ? null : targetOf(output, flags.force ?? false);
  if (flags.json && format === "csv" && path === null)
    throw new CommandError("CSV with --json needs --output.");
  const signal = interruption(
    path === null ? "Stopped. The export is not whole." : "Stopped. No file was written.",
  );
  const query = { cause, queue, q: search, from, before, includeOverflow: true };
  // A search may read for long before its first match.
  const response = await clientFor(flags).open(ENDPOINTS[format], {
    query,
    signal,
    timeoutMs: Number.POSITIVE_INFINITY,
  });
  if (response.headers.get("content-type")?.includes("html"))
    throw new ApiError(response.status, "unavailable", "The answer is a web page.");
  const chunks = chunksOf(response, signal);
  if (path !== null) {
    const bytes = await saveDownload(chunks, path);
    return print(flags, { file: output, format, bytes }, [
      bytes === 0 && NO_MATCH,
      `Wrote ${size(bytes)} to ${output}.`,
    ]);
  }
  const decoder = new TextDecoder();
  let isEmpty = true;
  for await (const chunk of chunks) {
    isEmpty = false;
    await write(process.stdout.isTTY ? safeLines(decoder.decode(chunk, { stream: true })) : chunk);
  }
  if (isEmpty) note(flags, NO_MATCH);
}

export function addExport(program: Command): void {
  workspaceCommand(program, "export", {
    description: "save failures with their bodies, as JSON Lines or CSV",
    examples: [
      "respool export --cause c12 --output c12.jsonl",
      "respool export --queue orders --from 24h --output today.csv",
      "respool export --search 'customer 77' | jq .body",
    ],
  })
    .option("--cause <cause>", "only this cause's")
    .option("-q, --queue <name>", "only this queue's")
    .option("--search <text>", "only those with this in the body, error, topic, headers or id")
    .option("--from <time>", "failed since: how long ago, or a time with its zone", moment)
    .option("--before <time>", "failed before", moment)
    .addOption(
      new Option("--format <format>", "by default jsonl, or csv for a file that ends so").choices(
        Object.keys(ENDPOINTS),
      ),
    )
    .option("-o, --output <file>", "appears only once it is whole (default: standard output)", notEmpty)
    .option("--force", "replace that file if it exists")
    .action(exportFailures);
}
