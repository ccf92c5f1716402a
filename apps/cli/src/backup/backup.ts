import { resolve } from "node:path";
import { MB } from "@respool/contracts";
import { systemClock } from "@respool/runtime";
import { backUp, type CopyReport, restore } from "@respool/store";
import { StartupError } from "../startup-error.ts";
import { figure } from "../terminal/figures.ts";

export interface BackupFlags {
  data: string;
  database?: string;
  json?: boolean;
  replace?: boolean;
  acceptProblems?: boolean;
}

function places(file: string, { data, database }: BackupFlags): { file: string; folder: string } {
  // An error about a path would repeat an address, password and all.
  if (database !== undefined || `${file} ${data}`.includes("://"))
    throw new StartupError(
      "This command is for SQLite, and takes paths. For PostgreSQL, use pg_dump and pg_restore, as docs/backup.md shows. If you mean the data folder, leave out --database and RESPOOL_DATABASE.",
    );
  if (file === "-") throw new StartupError("A backup is a file, and cannot be piped. Give its name.");
  return { file: resolve(file), folder: resolve(data) };
}

function findings({ bodies, problems }: CopyReport): string[] {
  if (!bodies) return ["Verified its pages. It has an older format, which a server migrates at its start."];
  if (problems.length === 0)
    return [`Verified its pages, references and counters. Message bodies read: ${figure(bodies.count)}.`];
  return [
    ...problems.map(({ what, count }) => `Problem: ${what} (${figure(count)})`),
    "Run `respool check` on the data folder, which names them and says what to do.",
  ];
}

function print({ json }: BackupFlags, report: CopyReport, lines: string[]): void {
  const { problems, ...rest } = report;
  // The examples hold publishers' text, which `respool check` makes safe for a terminal.
  const counted = problems.map(({ kind, what, count }) => ({ kind, what, count }));
  console.log(
    json ? JSON.stringify({ sound: problems.length === 0, ...rest, problems: counted }) : lines.join("\n"),
  );
}

export async function runBackup(name: string, flags: BackupFlags): Promise<void> {
  const { file, folder } = places(name, flags);
  const report = await backUp({ file, folder, replace: flags.replace });
  print(flags, report, [`Wrote ${file} (${(report.bytes / MB).toFixed(1)} MB).`, ...findings(report)]);
  if (report.problems.length > 0) process.exitCode = 1;
}

export async function runRestore(name: string, flags: BackupFlags): Promise<void> {
  const { file, folder } = places(name, flags);
  const { replace, acceptProblems } = flags;
  const report = await restore({ file, folder, replace, acceptProblems, now: systemClock.now() });
  print(flags, report, [
    `Restored ${file} to ${folder}.`,
    ...findings(report),
    ...(report.keptIn ? [`The database that was there is now in ${report.keptIn}.`] : []),
    "Start the server. It delivers again whatever was waiting when the backup began.",
  ]);
}
