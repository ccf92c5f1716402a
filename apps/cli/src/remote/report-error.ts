import { ApiError } from "@respool/client";
import type { Command } from "commander";
import { CommandError, EXIT, exitCodeOf } from "../terminal/exit-codes.ts";
import { ClosedPipe, jsonLine } from "../terminal/output.ts";
import { safeLines, withoutDatabaseUrls } from "../terminal/safe-text.ts";
import type { RemoteFlags } from "./remote-command.ts";

/** The API's fields whose names are no ordinary words, with the flags that set them. */
const FLAGS: Record<string, string> = {
  deliverStale: "--deliver-stale",
  toQueue: "--to-queue",
  fromWorkspace: "--from-workspace",
  confirmCount: "--confirm-count",
  perSecond: "--per-second",
  stopAfterFailures: "--stop-after-failures",
  "again=true": "--again",
  ttlMs: "--ttl",
  contentType: "--content-type",
  partitionKey: "--partition-key",
  idempotencyKey: "--idempotency-key",
  "output.url": "--output-url",
  maxAttempts: "--max-attempts",
  maxMessages: "--max-messages",
  maxSpoolMb: "--max-size",
  retryDelayMs: "--retry-delay",
  ackTimeoutMs: "--ack-timeout",
  consumerTimeoutMs: "--consumer-timeout",
  freshnessMs: "--freshness",
  "expiry.defaultTtlMs": "--default-ttl",
  inOrder: "--in-order",
};

const CODES: Record<number, string> = { [EXIT.usage]: "usage", [EXIT.interrupted]: "interrupted" };

const HOW_TO_GET_A_TOKEN = `Set RESPOOL_TOKEN to a token, or give --token. Create one in the console, under
Access, or start the server with RESPOOL_ADMIN_TOKEN set and use that.`;

const WHERE_THE_URL_IS_FROM = "The address comes from RESPOOL_URL or --url.";

/** A quoted text is a user's own, and stays as it is. */
function withFlags({ message, fields }: ApiError, command: Command): string {
  return message.replace(/"(?:[^"\\]|\\.)*"|\w+(?:[.=]\w+)*/g, (word, at: number) => {
    const field = word.replace(/^messages\.\d+\./, "");
    const isSubject = at === 0 && Object.hasOwn(fields, word);
    const flag = /^subscriptions\.\d+$/.test(field)
      ? "--subscribe"
      : (FLAGS[field] ?? (isSubject && `--${field}`));
    if (flag && command.options.some(({ long }) => long === flag)) return flag;
    return isSubject ? `The ${field}` : field;
  });
}

/** Another site answered, or Respool did and the base path is wrong. */
function isWrongAddress({ status, code, message }: ApiError): boolean {
  return code === "unavailable"
    ? status < 500 && ![408, 413, 429].includes(status)
    : status === 404 && message.startsWith("No route takes");
}

/** The API speaks of fields, headers and routes, and an operator has only flags and variables. */
function inOperatorsWords(error: ApiError, command: Command): ApiError {
  const { url, token = process.env.RESPOOL_ADMIN_TOKEN } = command.opts<RemoteFlags>();
  const [said = "", ...context] = withFlags(error, command).split("\n");
  const as = (status: number, code: ApiError["code"], ...lines: string[]): ApiError =>
    new ApiError(status, code, [...lines, ...context].join("\n"));
  if (isWrongAddress(error)) {
    const fault = `Respool's API is not at ${url} (HTTP ${error.status}). Give the console's address, with its base path.`;
    return as(0, "unavailable", fault, WHERE_THE_URL_IS_FROM);
  }
  if (error.status === 401)
    return as(401, error.code, token ? said : "The server needs a token.", HOW_TO_GET_A_TOKEN);
  return as(error.status, error.code, said, ...(error.code === "no-answer" ? [WHERE_THE_URL_IS_FROM] : []));
}

/** Says what went wrong, and gives the exit code. Null for an error that is not of a command that calls a server. */
export async function reportError(thrown: unknown, command: Command, json: boolean): Promise<number | null> {
  if (thrown instanceof ClosedPipe) return Number(process.exitCode ?? 0);
  const error = thrown instanceof ApiError ? inOperatorsWords(thrown, command) : thrown;
  const exitCode = exitCodeOf(error);
  if (exitCode === null || !(error instanceof Error)) return null;
  const detail = error instanceof CommandError ? withoutDatabaseUrls(error.message) : error.message;
  const code = error instanceof ApiError ? error.code : (CODES[exitCode] ?? "failed");
  const text = json ? jsonLine({ error: { code, detail, exitCode } }) : `${safeLines(detail)}\n`;
  await new Promise((resolve) => process.stderr.once("error", resolve).write(text, resolve));
  return exitCode;
}
