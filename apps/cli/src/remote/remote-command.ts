import { Respool } from "@respool/client";
import { ApiError } from "@respool/contracts";
import { type Command, type CommanderError, Help, type HelpConfiguration, Option } from "commander";
import { CommandError } from "../terminal/exit-codes.ts";

export interface RemoteFlags {
  url: string;
  token?: string;
  workspace?: string;
  json?: true;
}

const DEFAULT_URL = "http://127.0.0.1:8480";
const COMMON = "Common options:";

export const HELP_LAYOUT: HelpConfiguration = {
  minWidthToWrap: 20,
  // Nearly every command has options, and saying so takes the room of its description.
  subcommandTerm: (command) => Help.prototype.subcommandTerm(command).replace(" [options]", ""),
};

const REMOTE_HELP_LAYOUT: HelpConfiguration = {
  ...HELP_LAYOUT,
  // The command's own options are added later, and should be read first.
  groupItems: (...given) => new Map([...Help.prototype.groupItems(...given)].reverse()),
};

function faultOf({ code, message }: CommanderError, command: Command): string {
  if (code === "commander.excessArguments" && command.name() === "list") {
    const names = command.parent?.commands.map((one) => one.name()).join(", ");
    return `After "${command.parent?.name()}" comes one of its commands, and then the flags: ${names}.`;
  }
  return message.replace(/^error: (.)/, (_, first: string) => first.toUpperCase());
}

/** A mistake in its flags is thrown, so that it has the exit code and the JSON form of any other error. */
function subcommand(parent: Command, name: string, isDefault = false): Command {
  const command = parent.command(name, { isDefault });
  return command
    .configureOutput({ outputError: () => {} })
    .showHelpAfterError(false)
    .exitOverride((error) => {
      if (error.exitCode === 0) return;
      const path = [parent.parent && parent.name(), !isDefault && command.name()].filter(Boolean).join(" ");
      throw new CommandError(`${faultOf(error, command)}\nSee: respool ${path} --help`);
    });
}

/** A command that calls a running server. */
export function remoteCommand(parent: Command, name: string, isDefault = false): Command {
  const options = [
    new Option("--url <url>", "the server's address").default(DEFAULT_URL).env("RESPOOL_URL"),
    new Option("--token <token>", "a token; its variable keeps it out of the process list").env(
      "RESPOOL_TOKEN",
    ),
    new Option("--json", "print JSON, for scripts"),
  ];
  const command = subcommand(parent, name, isDefault).configureHelp(REMOTE_HELP_LAYOUT);
  for (const option of options) command.addOption(option.helpGroup(COMMON));
  return command;
}

function workspaceOption(): Option {
  return new Option("-w, --workspace <name>", "the workspace")
    .default("default")
    .env("RESPOOL_WORKSPACE")
    .helpGroup(COMMON);
}

interface CommandHelp {
  description: string;
  /** Whole command lines. */
  examples: string[];
  notes?: string;
}

export function withHelp(command: Command, { description, examples, notes }: CommandHelp): Command {
  const lines = [...(notes ? ["", notes] : []), "", "Examples:", ...examples.map((line) => `  ${line}`)];
  return command.description(description).addHelpText("after", lines.join("\n"));
}

/** A command that acts on one workspace. */
export function workspaceCommand(
  parent: Command,
  name: string,
  help: CommandHelp & { isDefault?: true },
): Command {
  return withHelp(remoteCommand(parent, name, help.isDefault).addOption(workspaceOption()), help);
}

/** Holds commands, of which the first is the default. It takes that one's flags, so its help lists them. */
export function commandGroup(program: Command, name: string, help: CommandHelp): Command {
  const group = subcommand(program, name).helpCommand(false);
  return withHelp(group, help).configureHelp({
    ...REMOTE_HELP_LAYOUT,
    visibleOptions: () => Help.prototype.visibleOptions(group.commands[0] ?? group),
  });
}

export function clientFor({ url, token, workspace }: RemoteFlags): Respool {
  try {
    // On the server's own machine that variable is often set already.
    return new Respool({ url, token: token ?? process.env.RESPOOL_ADMIN_TOKEN?.trim(), workspace });
  } catch (error) {
    throw new CommandError((error as Error).message);
  }
}

export function nullIfAbsent(error: unknown): null {
  if (error instanceof ApiError && error.code === "not-found") return null;
  throw error;
}

function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** A command to suggest, which reaches the same server and workspace as this one. */
export function hint(
  { url, workspace = "default" }: RemoteFlags,
  command: string,
  ...values: string[]
): string {
  const { RESPOOL_URL = DEFAULT_URL, RESPOOL_WORKSPACE = "default" } = process.env;
  const words = [
    ...values,
    ...(workspace === RESPOOL_WORKSPACE ? [] : ["--workspace", workspace]),
    ...(url === RESPOOL_URL ? [] : ["--url", url]),
  ];
  return ["respool", command, ...words.map(shellWord)].join(" ");
}
