import { unescape as percentDecode } from "node:querystring";
import type { SourceSettings } from "@respool/core";
import type { Channel, ChannelModel } from "amqplib";
import type { AddressGuard } from "../../network/address-guard.ts";
import { faultText } from "../../network/fault-text.ts";

const HEARTBEAT_S = 15;

export const ACCESS_REFUSED = 403;
export const NOT_FOUND = 404;
export const PRECONDITION_FAILED = 406;

export function replyCode(error: unknown): unknown {
  return (error as { code?: unknown }).code;
}

/** RabbitMQ's own words, without the library's around them. */
export function replyText(error: Error): string {
  const said = /with message "(?:[A-Z_]+ - )?(.*)"$/s.exec(error.message)?.[1];
  if (said) return said;
  const isCut = /^(Unexpected close|Socket closed abruptly)/.test(error.message);
  return isCut ? "connection closed by the other side" : faultText(error);
}

export function lostConnection({ url }: SourceSettings, error?: Error): Error {
  return new Error(`Lost the connection to ${new URL(url).host}: ${error ? replyText(error) : "closed"}`);
}

function whyNot(error: Error, url: URL): string {
  if (error.message.includes("ACCESS-REFUSED")) return "RabbitMQ refused the user name or password";
  // The library drops the text of this refusal, which alone tells the two apart.
  if (error.message.startsWith("Expected ConnectionOpenOk"))
    return `the virtual host "${percentDecode(url.pathname.slice(1)) || "/"}" does not exist, or the user may not use it`;
  return replyText(error);
}

export async function connect(
  settings: SourceSettings,
  guard: AddressGuard,
  signal: AbortSignal,
): Promise<ChannelModel> {
  const url = new URL(settings.url);
  try {
    const fault = guard.validateUrl(url);
    if (fault !== null) throw new Error(fault);
    const { default: amqp } = await import("amqplib");
    signal.throwIfAborted();
    const { username, password } = settings;
    const options = {
      credentials: amqp.credentials.plain(
        username ?? "guest",
        password ?? (username === null ? "guest" : ""),
      ),
      clientProperties: { connection_name: "Respool" },
      lookup: guard.lookup,
      noDelay: true,
      signal,
    };
    const model = await amqp.connect(`${url.href}?heartbeat=${HEARTBEAT_S}`, options);
    // `close` follows with the same error.
    return model.on("error", () => {});
  } catch (error) {
    throw new Error(`Cannot connect to ${url.host}: ${whyNot(error as Error, url)}`);
  }
}

/** A refusal closes the channel, so each request has its own. Resolves with a refusal; rejects if the connection ends. */
export async function onNewChannel<Answer>(
  model: ChannelModel,
  ask: (channel: Channel) => Promise<Answer>,
): Promise<Answer | Error> {
  const channel = (await model.createChannel()).on("error", () => {});
  try {
    const answer = await ask(channel);
    await channel.close();
    return answer;
  } catch (error) {
    if (typeof replyCode(error) === "number") return error as Error;
    throw error;
  }
}
