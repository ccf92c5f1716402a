import { resolve } from "node:path";
import { MB } from "@respool/contracts";
import { AFTER_DAMAGE, type CheckReport, checkStore, type Problem } from "@respool/store";
import { StartupError } from "./startup-error.ts";
import { figure } from "./terminal/figures.ts";
import { unicodeEscape } from "./terminal/safe-text.ts";

const RESTORE =
  "Keep a copy of the database as it is. Export the failures that matter, and restore a backup.";

function advice(kind: Problem["kind"], isSqlite: boolean): string {
  if (kind === "body")
    return "A damaged body is never delivered. Publish the message again, and discard the damaged one.";
  if (kind !== "file") return RESTORE;
  return isSqlite ? AFTER_DAMAGE : "Check PostgreSQL's disk, then promote a standby or restore a backup.";
}

/** A topic is its publisher's text, and must not steer the terminal. */
function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_C}]/gu, unicodeEscape);
}

function summary({ database, bodies, problems }: CheckReport, isSqlite: boolean): string[] {
  return [
    `Checked ${database}.`,
    bodies
      ? `Message bodies read: ${figure(bodies.count)} (${(bodies.bytes / MB).toFixed(1)} MB).`
      : "Its rows were not checked.",
    ...problems.flatMap(({ what, count, examples }) => [
      `Problem: ${what} (${figure(count)})`,
      ...examples.map((example) => `  ${example}`),
      ...(count > examples.length ? [`  and ${figure(count - examples.length)} more`] : []),
    ]),
    ...new Set(problems.map(({ kind }) => advice(kind, isSqlite))),
    ...(problems.length === 0 ? ["Checksums, references and counters are sound."] : []),
  ];
}

export async function check(flags: { data: string; database?: string; json?: boolean }): Promise<void> {
  const { data, database: url, json } = flags;
  // The error for a missing folder would repeat it, password and all.
  if (data.includes("://"))
    throw new StartupError("--data takes a data folder, and --database the address of PostgreSQL.");
  const report = await checkStore(url === undefined ? { folder: resolve(data) } : { url });
  const sound = report.problems.length === 0;
  const lines = json ? [JSON.stringify({ sound, ...report })] : summary(report, url === undefined);
  console.log(lines.map(printable).join("\n"));
  if (!sound) process.exitCode = 1;
}
