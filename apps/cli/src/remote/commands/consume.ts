import type { Respool } from "@respool/client";
import { type BrowsedMessage, LIMITS, type ReceivedMessage, type SettleRequest } from "@respool/contracts";
import { type Command, Option } from "commander";
import { notEmpty } from "../../flags.ts";
import { CommandError, EXIT } from "../../terminal/exit-codes.ts";
import { counted, size } from "../../terminal/figures.ts";
import { jsonLine, note, printList, write } from "../../terminal/output.ts";
import { safeLines } from "../../terminal/safe-text.ts";
import { type Column, table } from "../../terminal/table.ts";
import { durationMs, wholeNumber } from "../flag-values.ts";
import { holdUpOf } from "../hold-up.ts";
import { interruption } from "../interruption.ts";
import { itemsOf } from "../pages.ts";
import { clientFor, type RemoteFlags, workspaceCommand } from "../remote-command.ts";

// Proxies end a call that is silent for a minute.
const POLL_MS = 25_000;
const FOR_EVER = Number.POSITIVE_INFINITY;

interface ConsumeFlags extends RemoteFlags {
  count?: number;
  all?: true;
  wait?: number;
  follow?: true;
  raw?: true;
  fail?: string;
  transient?: true;
  peek?: true;
}

const COLUMNS: Column<BrowsedMessage>[] = [
  { title: "Message", cell: ({ id }) => id },
  { title: "State", cell: ({ state }) => state },
  { title: "Size", is: "figure", isSpare: true, cell: (message) => size(message.size) },
  { title: "Topic", is: "text", isSpare: true, cell: ({ topic }) => topic },
  { title: "Start of the body", is: "text", cell: ({ preview }) => preview },
];

function outputOf(received: ReceivedMessage, { json, raw }: ConsumeFlags): string | Uint8Array {
  const { receipt: _, ackTimeoutMs: __, ...message } = received;
  const { body, bodyBase64 = "" } = message;
  if (json) return jsonLine(message);
  if (process.stdout.isTTY) return `${body === undefined ? `Base64: ${bodyBase64}` : safeLines(body)}\n`;
  const bytes = body === undefined ? Buffer.from(bodyBase64, "base64") : Buffer.from(body);
  return raw ? bytes : Buffer.concat([bytes, Buffer.from("\n")]);
}

async function nextMessage(
  client: Respool,
  name: string,
  forMs: number,
  signal: AbortSignal,
): Promise<ReceivedMessage | undefined> {
  for (let leftMs = forMs, waitMs = 0; ; leftMs -= waitMs, waitMs = Math.min(leftMs, POLL_MS)) {
    signal.throwIfAborted();
    const { items } = await client.call("POST /workspaces/{workspace}/queues/{name}/receive", {
      params: { name },
      // One at a time: whatever is in hand when the reader goes away spends an attempt.
      body: { max: 1, waitMs, consumer: `respool consume ${process.pid}` },
      timeoutMs: LIMITS.waitMs,
      // Only the wait on an empty queue is broken off: a message in an answer that is not read is held until it times out.
      signal: waitMs > 0 ? signal : undefined,
    });
    if (items[0] || leftMs <= waitMs) return items[0];
  }
}

async function printAndSettle(
  client: Respool,
  name: string,
  message: ReceivedMessage,
  flags: ConsumeFlags,
): Promise<void> {
  const { id, receipt, ackTimeoutMs } = message;
  const settle = (body: Partial<SettleRequest>): Promise<{ stale: string[] }> =>
    client.call("POST /workspaces/{workspace}/queues/{name}/settle", { params: { name }, body });
  // A call that fails here shows in the settlement below.
  const extending = setInterval(
    () => settle({ extend: [receipt] }).catch(() => {}),
    Math.min(ackTimeoutMs / 3, POLL_MS),
  );
  try {
    await write(outputOf(message, flags), { flush: true });
  } catch (error) {
    await settle({
      fail: [{ receipt, error: "respool consume could not write its output", errorClass: "transient" }],
    });
    throw error;
  } finally {
    clearInterval(extending);
  }
  const errorClass = flags.transient ? "transient" : "permanent";
  const { stale } = await settle(
    flags.fail ? { fail: [{ receipt, error: flags.fail, errorClass }] } : { ack: [receipt] },
  );
  if (stale.length > 0)
    throw new CommandError(
      `The message ${id} was printed, but no longer this consumer's. It may come again.`,
      EXIT.failed,
    );
}

async function consume(name: string, flags: ConsumeFlags): Promise<void> {
  if (flags.transient && !flags.fail) throw new CommandError("--transient needs --fail.");
  const client = clientFor(flags);
  const most = flags.count ?? (flags.all || flags.follow ? FOR_EVER : flags.peek ? 20 : 1);
  if (flags.peek) {
    const messages = itemsOf(
      (query) =>
        client.call("GET /workspaces/{workspace}/queues/{name}/messages", { params: { name }, query }),
      most,
    );
    return printList(flags, messages, { empty: "The queue is empty.", layOut: (all) => table(COLUMNS, all) });
  }
  const signal = interruption(`Stopped. All that was printed is ${flags.fail ? "failed" : "acknowledged"}.`);
  let taken = 0;
  for (; taken < most; taken += 1) {
    const message = await nextMessage(client, name, flags.follow ? FOR_EVER : (flags.wait ?? 0), signal);
    if (!message) break;
    await printAndSettle(client, name, message, flags);
  }
  if (taken === 0) {
    process.exitCode = EXIT.notYet;
    if (!flags.json) note(flags, "No message came.", (await holdUpOf(client, name, signal))?.words);
  } else if (flags.fail) note(flags, `Failed ${counted(taken, "message")}.`);
}

export function addConsume(program: Command): void {
  workspaceCommand(program, "consume <queue>", {
    description: "print messages, and acknowledge each once it is written",
    notes: `A pipe counts as written, even if its reader stops early. To take only some,
use --count and not head. The exit code is 6 if no message came.`,
    examples: [
      "respool consume orders --peek",
      "respool consume orders --count 10 --wait 5s",
      "respool consume orders --follow --json",
      "respool consume scans --raw > scan.png",
      "respool consume orders --fail 'unknown customer 77'",
    ],
  })
    .option("-n, --count <count>", "how many at most (default: 1, or 20 with --peek)", wholeNumber(1))
    .addOption(new Option("--all", "go on until none is waiting").conflicts(["count", "follow"]))
    .option("--wait <duration>", "how long to wait for each (default: 0)", durationMs)
    .addOption(new Option("--follow", "wait for more, until Ctrl-C or --count").conflicts("wait"))
    .addOption(new Option("--raw", "put no line break after a body").conflicts("json"))
    .option("--fail <error>", "fail each with this error, and do not acknowledge it", notEmpty)
    .option("--transient", "with --fail: spend one attempt, so that it is retried")
    .addOption(
      new Option("--peek", "only look: show how the bodies start, and take nothing").conflicts([
        "wait",
        "follow",
        "raw",
        "fail",
      ]),
    )
    .action(consume);
}
