import type { OutputAnswer } from "@respool/core";
import { permanent, throttled, transient, unreachable } from "../answers.ts";

// MQTT 5, section 2.4. 4 and 5 are the CONNACK return codes of 3.1.1.
const NOT_ALLOWED = [4, 5, 0x86, 0x87];
const PASSING = [0x80, 0x91];
/** Server busy, Receive Maximum exceeded, message rate too high, quota exceeded, connection rate exceeded. */
const TOO_MUCH = [0x89, 0x93, 0x96, 0x97, 0x9f];
/** Of a DISCONNECT: malformed, protocol error, not authorized, bad topic, too large, bad payload, unsupported QoS. */
const ABOUT_A_PACKET = [0x81, 0x82, 0x87, 0x90, 0x95, 0x99, 0x9b];
/** Normal, unspecified and implementation specific, which say no more than a closed socket. */
const UNEXPLAINED = [0x00, 0x80, 0x83];
const TOO_LARGE = 0x95;

export function reasonText(code: number, words: string, reasonString?: string): string {
  const hex = code.toString(16).toUpperCase().padStart(2, "0");
  return `MQTT 0x${hex} ${words}${reasonString ? `: ${reasonString}` : ""}`;
}

export function connectAnswer(code: number, error: string): OutputAnswer {
  if (TOO_MUCH.includes(code)) return throttled(error);
  return NOT_ALLOWED.includes(code) ? permanent("permission-lost", error) : unreachable(error);
}

export function publishAnswer(code: number, error: string): OutputAnswer {
  if (NOT_ALLOWED.includes(code)) return permanent("permission-lost", error);
  if (TOO_MUCH.includes(code)) return throttled(error);
  if (PASSING.includes(code)) return transient(error);
  return permanent(code === TOO_LARGE ? "too-large" : "refused", error);
}

/** How a connection that had been accepted ended. */
interface HangUp {
  answer: OutputAnswer;
  /** The answer for a message that is shown to be the cause. Null when no message can be. */
  ifGuilty: OutputAnswer | null;
}

/** `code` is that of the broker's DISCONNECT, if it sent one. */
export function hangUp(url: URL, why: string, code = 0): HangUp {
  if (TOO_MUCH.includes(code)) return { answer: throttled(why), ifGuilty: null };
  const answer = unreachable(`Lost the connection to ${url.host}: ${why}`);
  if (ABOUT_A_PACKET.includes(code)) return { answer, ifGuilty: publishAnswer(code, why) };
  if (!UNEXPLAINED.includes(code)) return { answer, ifGuilty: null };
  const error = `The broker hangs up on this message, which may be too large for it or not allowed: ${why}`;
  return { answer, ifGuilty: { kind: "transient", error, retryAfterMs: null, provoked: true } };
}

/** For what the library does not send, as it is beyond a limit that the broker named in its CONNACK. */
export function limitAnswer(error: string): OutputAnswer {
  return permanent(error.includes("Maximum Packet Size") ? "too-large" : "refused", error);
}
