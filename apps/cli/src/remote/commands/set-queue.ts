import type { Queue, queueInput } from "@respool/contracts";
import { type Command, Option } from "commander";
import type { z } from "zod";
import { CommandError } from "../../terminal/exit-codes.ts";
import { print } from "../../terminal/output.ts";
import { DAY_MS } from "../../units.ts";
import { durationMs, positiveNumber, repeated, sizeMb, wholeNumber } from "../flag-values.ts";
import { detailOf } from "../queue-words.ts";
import { clientFor, nullIfAbsent, type RemoteFlags, workspaceCommand } from "../remote-command.ts";

type QueueBody = z.input<typeof queueInput>;

interface SetFlags extends RemoteFlags {
  subscribe?: string[];
  unsubscribe?: string[];
  outputUrl?: string;
  outputPerSecond?: number | "none";
  output: boolean;
  maxAttempts?: number;
  retryDelay?: number;
  ackTimeout?: number;
  consumerTimeout?: number;
  defaultTtl?: number;
  freshness?: number;
  maxMessages?: number | "none";
  maxSize?: number;
  keepFailures?: number;
  inOrder?: boolean;
}

function subscriptionsOf(
  present: string[],
  { subscribe = [], unsubscribe = [] }: SetFlags,
): string[] | undefined {
  if (subscribe.length + unsubscribe.length === 0) return undefined;
  const unknown = unsubscribe.find((one) => !present.includes(one));
  if (unknown !== undefined)
    throw new CommandError(`The queue has no subscription ${JSON.stringify(unknown)}.`);
  return [...new Set([...present.filter((one) => !unsubscribe.includes(one)), ...subscribe])];
}

function outputOf(
  present: Queue["output"],
  { output, outputUrl, outputPerSecond }: SetFlags,
): { type?: "http"; url?: string; perSecond?: number | null } | null | undefined {
  if (!output) return null;
  const perSecond = outputPerSecond === "none" ? null : outputPerSecond;
  if (outputUrl === undefined) {
    if (perSecond === undefined) return undefined;
    if (!present) throw new CommandError("The queue has no output to limit. Give --output-url too.");
    return { perSecond };
  }
  if (present && present.type !== "http")
    throw new CommandError(
      `The queue's output is of the type ${present.type}. Remove it first, with --no-output.`,
    );
  return { type: "http", url: outputUrl, perSecond };
}

async function set(name: string, flags: SetFlags): Promise<void> {
  const client = clientFor(flags);
  const params = { name };
  const present = await client
    .call("GET /workspaces/{workspace}/queues/{name}", { params })
    .catch(nullIfAbsent);
  const body = {
    subscriptions: subscriptionsOf(present?.subscriptions ?? [], flags),
    output: outputOf(present?.output ?? null, flags),
    maxAttempts: flags.maxAttempts,
    retryDelayMs: flags.retryDelay,
    ackTimeoutMs: flags.ackTimeout,
    consumerTimeoutMs: flags.consumerTimeout,
    expiry: flags.defaultTtl === undefined ? undefined : { defaultTtlMs: flags.defaultTtl },
    freshnessMs: flags.freshness,
    maxMessages: flags.maxMessages === "none" ? null : flags.maxMessages,
    maxSpoolMb: flags.maxSize,
    failureRetention: flags.keepFailures === undefined ? undefined : { days: flags.keepFailures / DAY_MS },
    inOrder: flags.inOrder,
  };
  // Without the header, a queue that someone has just created would lose its settings.
  const headers = { "if-none-match": "*" };
  const queue = present
    ? await client.call("PATCH /workspaces/{workspace}/queues/{name}", { params, body })
    : await client.call("PUT /workspaces/{workspace}/queues/{name}", {
        params,
        body: body as QueueBody,
        headers,
      });
  await print(flags, queue, [`${present ? "Saved" : "Created"} the queue ${name}.`, "", ...detailOf(queue)]);
}

export function addSetQueue(queues: Command): void {
  workspaceCommand(queues, "set <queue>", {
    description: "create a queue, or change the settings that you name",
    notes: "Put a topic with > or * in quotes, or the shell takes it for its own.",
    examples: [
      "respool queues set orders --subscribe 'shop/orders/>'",
      "respool queues set orders --output-url https://erp.example/orders",
      "respool queues set orders --max-attempts 3 --default-ttl 24h --max-size 500MB",
    ],
  })
    .option("--subscribe <topic>", "add a subscription; may be repeated", repeated)
    .option("--unsubscribe <topic>", "remove one; may be repeated", repeated)
    .option("--output-url <url>", "push its messages to this HTTP address")
    .option(
      "--output-per-second <rate|none>",
      "the most messages that its output sends in a second",
      (text) => (text === "none" ? text : positiveNumber(text)),
    )
    .addOption(
      new Option("--no-output", "remove its output, and leave it to consumers").conflicts([
        "outputUrl",
        "outputPerSecond",
      ]),
    )
    .option("--max-attempts <count>", "attempts before a message fails", wholeNumber(1))
    .option("--retry-delay <duration>", "the delay before the first retry", durationMs)
    .option("--ack-timeout <duration>", "how long a consumer may hold a message", durationMs)
    .option(
      "--consumer-timeout <duration>",
      "disconnect a consumer that settles nothing for this long; 0 for never",
      durationMs,
    )
    .option("--default-ttl <duration>", "the TTL of a message that brings none; 0 for none", durationMs)
    .option("--freshness <duration>", "an older message fails as stale; 0 for never", durationMs)
    .option("--max-messages <count|none>", "how many it may hold", (text) =>
      text === "none" ? text : wholeNumber(0)(text),
    )
    .option("--max-size <size>", "what their bodies may take, such as 500MB", sizeMb)
    .option("--keep-failures <duration>", "how long it keeps a failure, such as 90d", durationMs)
    .option("--in-order", "one message in flight; a retry holds back the rest")
    .option("--no-in-order", "several at once")
    .action(set);
}
