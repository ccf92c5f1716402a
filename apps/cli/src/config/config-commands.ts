import { type Command, Option } from "commander";
import { notEmpty } from "../flags.ts";
import { remoteCommand, withHelp } from "../remote/remote-command.ts";
import { withConfirmation } from "../terminal/confirm.ts";

export function addConfigCommands(program: Command, serve: Command): void {
  const apply = withHelp(remoteCommand(program, "apply"), {
    description: "make a running server match a YAML or JSON file",
    notes: `A key that the file leaves out goes back to its default, but a secret, a pause and a hold stay.
\${NAME} in a value is read from the environment.`,
    examples: [
      "respool apply respool.yaml --dry-run",
      "respool apply respool.yaml",
      "respool apply respool.yaml --prune",
    ],
  })
    .argument("<file>", "the file, or - for standard input", notEmpty)
    .option("--prune", "delete what its workspaces hold beyond it; asks before messages are lost");
  withConfirmation(apply).action(async (file: string, flags) =>
    (await import("./applying/apply.ts")).apply(file, flags, serve),
  );

  withHelp(remoteCommand(program, "export-config"), {
    description: "write a running server's settings as a file for apply",
    examples: [
      "respool export-config --output respool.yaml",
      "respool export-config --workspace shop --json",
    ],
  })
    .option("-w, --workspace <name>", "only this workspace (default: all)", notEmpty)
    .option("-o, --output <file>", "YAML, or JSON if it ends in .json (default: standard output)", notEmpty)
    .option("--force", "replace that file if it exists")
    .action(async (flags) => (await import("./exporting/export-config.ts")).exportConfig(flags));
}

const CONFIG_HELP: Record<string, string> = {
  serve: "a YAML or JSON file of flags, and of settings to apply",
  // Its sources would drain real messages into a broker that deletes them.
  demo: "a server's file, of which the demo takes only the flags",
};

/** Every command that opens the server's data takes the file, or it would look in another place than the server. */
export function letFileGiveFlags(program: Command, serve: Command): void {
  for (const command of program.commands) {
    if (!command.options.some(({ long }) => long === "--data")) continue;
    const help = CONFIG_HELP[command.name()] ?? "the server's file, if that says where the data is";
    const option = new Option("--config <file>", help).argParser(notEmpty);
    // Like RESPOOL_DATA, the variable is the real server's.
    if (command.name() !== "demo") option.env("RESPOOL_CONFIG");
    command.addOption(option).hook("preAction", async () => {
      const { config } = command.opts<{ config?: string }>();
      if (config !== undefined)
        await (await import("./load-config.ts")).takeFlagsFromFile(config, command, serve);
    });
  }
}
