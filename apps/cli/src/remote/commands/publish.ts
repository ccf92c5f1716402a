import type { Outgoing } from "@respool/client";
import { LIMITS, MB, withUtf8Charset } from "@respool/contracts";
import { type Command, InvalidArgumentError, Option } from "commander";
import { notEmpty } from "../../flags.ts";
import { CommandError, withContext } from "../../terminal/exit-codes.ts";
import { counted, figure } from "../../terminal/figures.ts";
import { ClosedPipe, jsonLine, note, print, textOf, write } from "../../terminal/output.ts";
import { readInput } from "../../terminal/read-input.ts";
import { durationMs } from "../flag-values.ts";
import { clientFor, type RemoteFlags, workspaceCommand } from "../remote-command.ts";
import { splitLines } from "../split-lines.ts";

interface PublishFlags extends RemoteFlags {
  topic?: string;
  queue?: string;
  file?: string;
  lines?: true;
  header?: Map<string, string[]>;
  contentType?: string;
  ttl?: number;
  partitionKey?: string;
  idempotencyKey?: string;
}

// In Base64 and with its headers, a body must fit a batch.
const LARGEST_MB = (0.75 * LIMITS.batchBytes) / MB - 1;

type Input = AsyncIterable<Buffer> | Buffer[];

function header(text: string, earlier = new Map<string, string[]>()): Map<string, string[]> {
  const [, name, value = ""] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("Give a name and a value, such as region=eu.");
  return earlier.set(name, [...(earlier.get(name) ?? []), value]);
}

function messageOf(flags: PublishFlags, body: Buffer, idempotencyKey: string | undefined): Outgoing {
  const { topic = "", queue, contentType, ttl, partitionKey, header = [] } = flags;
  const headers = Object.fromEntries(
    [...header].map(([name, all]) => [name, all.length > 1 ? all : all.join()]),
  );
  const target = queue === undefined ? { topic } : { queue };
  return { ...target, body, headers, contentType, ttlMs: ttl, partitionKey, idempotencyKey };
}

async function publishWhole(input: Input, flags: PublishFlags): Promise<void> {
  const client = clientFor(flags);
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of input) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > LARGEST_MB * MB)
      throw new CommandError(
        `The body is over ${LARGEST_MB} MB, the most that this command sends. For a message a line, add --lines.`,
      );
  }
  // More often a command that failed earlier in the pipeline than a wish.
  if (chunks.length === 0)
    throw new CommandError("The input is empty. For an empty message, give '' as the body.");
  const published = await client.publish(messageOf(flags, Buffer.concat(chunks), flags.idempotencyKey));
  const where =
    published.queues === 0 ? ", but it entered no queue" : ` to ${counted(published.queues, "queue")}`;
  await print(flags, published, [`Published ${published.id}${where}.`]);
}

/** A reader of the ids that goes away must not end the work halfway. */
function unlessClosedPipe(error: unknown): void {
  if (!(error instanceof ClosedPipe)) throw error;
}

async function publishLines(input: Input, flags: PublishFlags): Promise<void> {
  const client = clientFor(flags);
  const { idempotencyKey: key } = flags;
  const asUtf8 = { ...flags, contentType: flags.contentType && withUtf8Charset(flags.contentType) };
  const done = { messages: 0, unrouted: 0, line: 0 };
  try {
    for await (const lines of splitLines(input, flags.contentType)) {
      const published = await client.publishAll(
        lines.map(({ number, bytes }) => messageOf(asUtf8, bytes, key && `${key}:${number}`)),
      );
      done.messages += published.length;
      done.unrouted += published.filter(({ queues }) => queues === 0).length;
      done.line = lines.at(-1)?.number ?? done.line;
      if (flags.json) await write(published.map(jsonLine).join("")).catch(unlessClosedPipe);
    }
  } catch (error) {
    throw withContext(
      error,
      done.line === 0 ? "No line was confirmed." : `Confirmed up to line ${done.line}.`,
    );
  }
  const unrouted = done.unrouted > 0 ? ` ${figure(done.unrouted)} entered no queue.` : "";
  if (!flags.json) await write(textOf([`Published ${counted(done.messages, "message")}.${unrouted}`]));
}

async function publish(given: string | undefined, flags: PublishFlags): Promise<void> {
  const body = given === "-" ? undefined : given;
  if (flags.topic === undefined && flags.queue === undefined)
    throw new CommandError("Give --topic or --queue.");
  if (given !== undefined && flags.file !== undefined)
    throw new CommandError("Give a body or --file, not both.");
  const path = flags.file ?? "-";
  if (body === undefined && path === "-" && process.stdin.isTTY)
    note(flags, "Type the body, and end with Ctrl-D.");
  const input = body === undefined ? readInput(path) : [Buffer.from(body)];
  await (flags.lines ? publishLines : publishWhole)(input, flags);
}

export function addPublish(program: Command): void {
  workspaceCommand(program, "publish", {
    description: "publish a message, or one for each line",
    examples: [
      `respool publish --topic shop/orders/placed '{"order": 1042}'`,
      "respool publish --queue scans --file scan.png --content-type image/png",
      "respool publish --queue orders --lines --idempotency-key march < orders.jsonl",
    ],
  })
    .argument("[body]", "without it or --file, or with -, standard input is read")
    .addOption(new Option("-t, --topic <topic>", "to every queue that subscribes to this").conflicts("queue"))
    .option("-q, --queue <name>", "to this queue alone")
    .option("-f, --file <file>", "take the body from a file, byte for byte")
    .option("--lines", "each line that is not blank is a message")
    .option("-H, --header <name=value>", "a header; may be repeated", header)
    .option("--content-type <type>", "such as application/json")
    .option("--ttl <duration>", "its lifetime, such as 10m", durationMs)
    .option("--partition-key <key>", "keeps the order of its messages in a partitioned queue")
    .option(
      "--idempotency-key <key>",
      "a repeat within 24 hours stores nothing; with --lines, :NUMBER is added",
      notEmpty,
    )
    .action(publish);
}
