import { clientFor, type RemoteFlags } from "../../remote/remote-command.ts";
import { saveDownload, targetOf } from "../../remote/save-download.ts";
import { CommandError, EXIT } from "../../terminal/exit-codes.ts";
import { counted } from "../../terminal/figures.ts";
import { note, print, write } from "../../terminal/output.ts";
import { HttpTarget } from "../http-target.ts";
import type { Present } from "../kinds.ts";
import { isMadeByBroker } from "../kinds.ts";
import { type ConfigFormat, writeConfig } from "./write-config.ts";

interface ExportConfigFlags extends RemoteFlags {
  output?: string;
  force?: true;
}

async function* asChunks(text: string): AsyncGenerator<Uint8Array> {
  yield Buffer.from(text);
}

export async function exportConfig(flags: ExportConfigFlags): Promise<void> {
  const { output = "-" } = flags;
  const path = output === "-" ? null : targetOf(output, flags.force ?? false);
  const format: ConfigFormat = (path ? /\.json$/i.test(output) : flags.json) ? "json" : "yaml";
  const target = new HttpTarget(clientFor(flags));
  const all: Present[] = [];
  for (const workspace of flags.workspace === undefined ? await target.workspaceNames() : [flags.workspace]) {
    const state = await target.read(workspace);
    if (!state) throw new CommandError(`There is no workspace ${JSON.stringify(workspace)}.`, EXIT.notFound);
    all.push(...state.items);
  }
  const items = all.filter((item) => !isMadeByBroker(item));
  const { text, variables } = writeConfig(items, format);
  if (path) {
    await saveDownload(asChunks(text), path);
    await print(flags, { file: output, format, variables }, [`Wrote ${output}.`]);
  } else await write(text);
  note(
    flags,
    items.length < all.length &&
      `Left out: ${counted(all.length - items.length, "queue")} of MQTT sessions, durable subscriptions and sources.`,
    variables.length > 0 &&
      "The server shows no secrets. Set these variables to apply the file, or delete their lines to keep what it has:",
    ...variables.map((name) => `  ${name}`),
  );
}
