import { dropEmptyVariables } from "./flags.ts";
import { program } from "./program.ts";
import { reportError } from "./remote/report-error.ts";
import { StartupError } from "./startup-error.ts";
import { EXIT } from "./terminal/exit-codes.ts";

const FAILURES: Record<string, string> = {
  "reset-admin": "No link was made.",
  migrate: "Nothing was moved.",
  check: "Nothing was checked.",
  backup: "No backup was made.",
  restore: "Nothing was restored.",
};

// Set now, it is not passed on to the commands: those that open the data folder end with 0 or 1.
program.exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT.usage));

let running = program;
program.hook("preAction", (_, command) => {
  running = command;
});

try {
  dropEmptyVariables(process.env);
  await program.parseAsync();
} catch (error) {
  const exitCode = await reportError(error, running, process.argv.includes("--json"));
  // Standard input or a call may still be open.
  if (exitCode !== null) process.exit(exitCode);
  const { StoreError, TransferInDoubt } = await import("@respool/store");
  const { Refusal } = await import("@respool/contracts");
  const isExplained = [StartupError, StoreError, Refusal].some((kind) => error instanceof kind);
  if (!(error instanceof Error && (isExplained || "syscall" in error))) throw error;
  const failure = FAILURES[program.args[0] ?? ""] ?? "Respool cannot start.";
  console.error(error instanceof TransferInDoubt ? error.message : `${failure} ${error.message}`);
  process.exitCode = 1;
}
