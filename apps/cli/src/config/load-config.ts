import { dirname } from "node:path";
import { buffer } from "node:stream/consumers";
import type { Command } from "commander";
import { StartupError } from "../startup-error.ts";
import { CommandError } from "../terminal/exit-codes.ts";
import { readInput } from "../terminal/read-input.ts";
import { safeLines } from "../terminal/safe-text.ts";
import { ConfigError } from "./reading/mistakes.ts";
import { type ConfigFile, readConfig } from "./reading/read-config.ts";

/** Reads a file, or for "-" standard input. `needed` are the keys of its `server` section that will be used. */
export async function loadConfig(
  path: string,
  serve: Command,
  { needed, skipWorkspaces }: { needed: readonly string[]; skipWorkspaces?: boolean },
): Promise<ConfigFile> {
  const options = serve.options.filter((option) => option.name() !== "config");
  return readConfig(await buffer(readInput(path)), {
    name: path === "-" ? "stdin" : path,
    env: process.env,
    server: { options, needed, folder: dirname(path) },
    skipWorkspaces,
  });
}

/** Fills in the flags that neither the command line nor a variable has given. */
export async function takeFlagsFromFile(path: string, command: Command, serve: Command): Promise<void> {
  const needed = command.options
    .map((option) => option.attributeName())
    .filter((key) => (command.getOptionValueSource(key) ?? "default") === "default");
  const config = await loadConfig(path, serve, { needed, skipWorkspaces: command !== serve }).catch(
    (error) => {
      const isExplained = error instanceof ConfigError || error instanceof CommandError;
      throw isExplained ? new StartupError(safeLines(error.message)) : error;
    },
  );
  for (const [key, value] of config.flags) command.setOptionValueWithSource(key, value, "config");
  command.setOptionValue("configFile", config);
}
