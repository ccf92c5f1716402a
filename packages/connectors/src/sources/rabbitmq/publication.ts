import { type OutgoingMessage, REPLAY_HEADER, toHeaders } from "@respool/core";
import { targetQueue, Unsendable } from "../broker.ts";
import { applicationDetails, type NamedHeaders, type Origin } from "../failure-details.ts";
import { checksum, readMark, withNote } from "../replay-note.ts";
import { failureDetailsIn, headerTexts } from "./dead-letter.ts";
import { type Death, deathsIn } from "./deaths.ts";
import { shortBytes, textField, textsField } from "./field-table.ts";
import { type Properties, readProperties, writeProperties } from "./properties.ts";

/** A message for one queue. */
export interface Addressed {
  queue: string;
  /** The routing key that the consumer sees, and then those of `CC`. */
  keys: string[];
  properties: Properties;
  body: Buffer;
}

export interface Publication {
  exchange: string;
  routingKey: string;
  properties: Buffer;
  body: Buffer;
}

// These steer the routing, so they are written anew.
const LEFT_OUT = new Set(["CC", "BCC", REPLAY_HEADER]);

function propertiesOf({ toSource, contentType, headers }: OutgoingMessage): Properties {
  const envelope = toSource?.envelope;
  const encoding = headers.find(([name]) => name.toLowerCase() === "content-encoding")?.[1];
  if (envelope?.broker === "rabbitmq") {
    try {
      const stored = readProperties(Buffer.from(envelope.native, "base64"));
      // An edit has replaced the encoded body.
      if (encoding === undefined) stored.plain.delete("content-encoding");
      return stored;
    } catch (error) {
      throw new Unsendable(
        `The message's stored RabbitMQ properties are damaged: ${(error as Error).message}`,
      );
    }
  }
  try {
    const plain: Properties["plain"] = new Map([["delivery-mode", { text: "2", bytes: Buffer.of(2) }]]);
    if (contentType) plain.set("content-type", { text: contentType, bytes: shortBytes(contentType) });
    if (encoding) plain.set("content-encoding", { text: encoding, bytes: shortBytes(encoding) });
    // A table holds a name once.
    const joined = Object.entries(toHeaders(headers)).map(([name, values]) =>
      textField(name, [values].flat().join(", ")),
    );
    return { plain, headers: joined };
  } catch (error) {
    throw new Unsendable(`Cannot be sent to RabbitMQ: ${(error as Error).message}`);
  }
}

/** A dead-letter exchange, and Spring's `error.` + key, route by these. With others, a second failure is dropped. */
function originalKeys(texts: Map<string, string>, deaths: Death[], origin: Origin, queue: string): string[] {
  const from = origin && "queue" in origin ? origin.queue : null;
  const springKey = texts.get("x-original-routingKey");
  const way =
    springKey === undefined
      ? (deaths.find((death) => death.queue === queue) ?? deaths.find((death) => death.queue === from))
      : { exchange: texts.get("x-original-exchange") ?? "", keys: [springKey] };
  if (!way?.keys.length) return [readMark(texts.get(REPLAY_HEADER)).note.key ?? queue];
  // It was sent to its queue by name, and so it is to this one.
  return way.exchange === "" && way.keys[0] === from ? [queue] : way.keys;
}

export function addressed(message: OutgoingMessage, chosen: string | null, named: NamedHeaders): Addressed {
  const { plain, headers } = propertiesOf(message);
  const { origin } = failureDetailsIn(headers, named);
  const queue = targetQueue(chosen, origin);
  const [texts, deaths] = [headerTexts(headers), deathsIn(headers)];
  const keys = originalKeys(texts, deaths, origin, queue);
  if ([queue, ...keys].some((name) => Buffer.byteLength(name) > 255))
    throw new Unsendable("The name of the queue or a routing key is over 255 bytes long");
  const kept = headers.filter(({ name }) => !LEFT_OUT.has(name));
  if (keys.length > 1) kept.push(textsField("CC", keys.slice(1)));
  if (message.toSource) {
    const [key = queue] = keys;
    const { error } = applicationDetails(texts, named);
    const isPlain = key === queue && error === null && deaths.every((death) => death.queue === queue);
    const note = isPlain ? null : { queue, key, error: checksum(error), deaths: deaths[0]?.stamp ?? "" };
    kept.push(textField(REPLAY_HEADER, withNote(message.toSource.replayMark, note)));
  }
  return { queue, keys, properties: { plain, headers: kept }, body: message.body };
}

export function through(exchange: string, { queue, keys, properties, body }: Addressed): Publication {
  const [routingKey = queue] = keys;
  const blindCopy = exchange === "" && !keys.includes(queue) ? [textsField("BCC", [queue])] : [];
  const headers = [...properties.headers, ...blindCopy];
  return { exchange, routingKey, properties: writeProperties({ ...properties, headers }), body };
}
