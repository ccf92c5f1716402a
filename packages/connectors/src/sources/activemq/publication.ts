import { isUtf8 } from "node:buffer";
import { type HeaderPairs, type OutgoingMessage, REPLAY_HEADER } from "@respool/core";
import { targetQueue, Unsendable } from "../broker.ts";
import { applicationDetails, type NamedHeaders } from "../failure-details.ts";
import { checksum, withNote } from "../replay-note.ts";
import { failureDetailsIn } from "./dead-letter.ts";
import { headerLine } from "./frame.ts";

const LEFT_OUT = new Set([
  // They would steer the frame.
  ...["destination", "receipt", "transaction", "content-length"],
  // ActiveMQ sets them anew.
  ...[
    "message-id",
    "timestamp",
    "expires",
    "redelivered",
    "subscription",
    "ack",
    "JMSXUserID",
    "JMSXDeliveryCount",
  ],
  // They tell of the last death.
  ...["original-destination", "originalExpiration", "originalDeliveryMode", "dlqDeliveryFailureCause"],
  // They would schedule it once more.
  ...[
    "AMQ_SCHEDULED_DELAY",
    "AMQ_SCHEDULED_PERIOD",
    "AMQ_SCHEDULED_REPEAT",
    "AMQ_SCHEDULED_CRON",
    "scheduledJobId",
  ],
  REPLAY_HEADER,
]);
// ActiveMQ's own limits. A frame may have 1,000 headers, and a replay adds up to six.
const LONGEST_LINE_BYTES = 10_240;
const MOST_HEADERS = 994;

function isPair(value: unknown): value is [string, string] {
  return Array.isArray(value) && value.length === 2 && value.every((text) => typeof text === "string");
}

function readNative(native: string): HeaderPairs {
  try {
    const pairs: unknown = JSON.parse(native);
    if (Array.isArray(pairs) && pairs.every(isPair)) return pairs;
  } catch {}
  throw new Unsendable("The message's stored ActiveMQ headers are damaged");
}

function headersOf({ toSource, headers, contentType, body }: OutgoingMessage): Map<string, string> {
  if (toSource?.envelope?.broker === "activemq") return new Map(readNative(toSource.envelope.native));
  const made = new Map([...headers.toReversed(), ["persistent", "true"]]);
  made.delete("amq-msg-type");
  made.delete("content-length");
  if (contentType) made.set("content-type", contentType);
  if (!/^text\/|json|xml/i.test(contentType ?? "") || !isUtf8(body))
    made.set("content-length", String(body.length));
  return made;
}

/** ActiveMQ would turn the body into a map or an object for a `transformation` that it knows. */
function isSent([name, value]: HeaderPairs[number]): boolean {
  return !LEFT_OUT.has(name) && !(name === "transformation" && value.startsWith("jms-"));
}

/** Why these headers would cost the connection, so that one message passed for a broker that is down; or null. */
export function validateHeaders(all: HeaderPairs): string | null {
  const headers = all.filter(isSent);
  if (headers.length > MOST_HEADERS) return `it has over ${MOST_HEADERS} headers`;
  for (const header of headers) {
    const [name, value] = header;
    if (name.trim() === "") return "a header has no name";
    if (Buffer.byteLength(headerLine(header)) > LONGEST_LINE_BYTES)
      return `the header "${name.slice(0, 100)}" is over ${LONGEST_LINE_BYTES} bytes long`;
    if ((name === "priority" || name === "JMSXGroupSeq") && !/^-?\d{1,9}$/.test(value))
      return `the header "${name}" is not a number`;
    if (name === "amq-msg-type" && !/^(text|bytes)$/i.test(value))
      return `the header "${name}" is not a kind of message`;
  }
  return null;
}

/** The headers of the SEND frame. */
export function publicationOf(
  message: OutgoingMessage,
  to: { queue: string | null; named: NamedHeaders; now: number },
): HeaderPairs {
  const { body, toSource } = message;
  const stored = headersOf(message);
  const queue = targetQueue(to.queue, failureDetailsIn([...stored], to.named).origin);
  const headers: [string, string][] = [["destination", `/queue/${queue}`], ...[...stored].filter(isSent)];
  const expires = Number(stored.get("originalExpiration") ?? stored.get("expires"));
  if (Number.isSafeInteger(expires) && expires > to.now) headers.push(["expires", String(expires)]);
  // A length makes it a bytes message unless its kind is given, and some texts cannot do without one.
  const needsLength = body.includes(0) || body.length === 0;
  if (needsLength && !stored.has("content-length") && !stored.has("amq-msg-type"))
    headers.push(["amq-msg-type", "text"]);
  if (needsLength || stored.has("content-length")) headers.push(["content-length", String(body.length)]);
  if (toSource) {
    const { error } = applicationDetails(stored, to.named);
    headers.push([
      REPLAY_HEADER,
      withNote(toSource.replayMark, error === null ? null : { error: checksum(error) }),
    ]);
  }
  const fault = /[,*>?]/.test(queue)
    ? `"${queue}" is not the name of one queue`
    : validateHeaders([...stored]);
  if (fault) throw new Unsendable(`Cannot be sent to ActiveMQ: ${fault}`);
  return headers;
}
