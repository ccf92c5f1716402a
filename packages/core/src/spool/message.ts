import type { Headers, Reason, SourceType } from "@respool/contracts";

/** A message's headers in the order given. A name may repeat. */
export type HeaderPairs = readonly (readonly [name: string, value: string])[];

export function toPairs(headers: Headers): HeaderPairs {
  return Object.entries(headers).flatMap(([name, values]) =>
    [values].flat().map((value) => [name, value] as const),
  );
}

export function toHeaders(pairs: HeaderPairs): Headers {
  if (pairs.length === 0) return {};
  const byName = new Map<string, string | string[]>();
  for (const [name, value] of pairs) {
    const earlier = byName.get(name);
    if (Array.isArray(earlier)) earlier.push(value);
    else byName.set(name, earlier === undefined ? value : [earlier, value]);
  }
  return Object.fromEntries(byName);
}

export function headerBytes(pairs: HeaderPairs): number {
  return pairs.reduce((sum, [name, value]) => sum + Buffer.byteLength(name) + Buffer.byteLength(value), 0);
}

/** An object puts names that are numbers first, and a repeated name's values together. */
export function pairsIfNeeded(pairs: HeaderPairs): [string, string][] | undefined {
  if (pairs.length === 0) return undefined;
  const isKept = toPairs(toHeaders(pairs)).every(([name], place) => name && name === pairs[place]?.[0]);
  return isKept ? undefined : pairs.map(([name, value]) => [name, value]);
}

/** All that the other broker held beside the body, in a form that only its connector reads. */
export interface NativeEnvelope {
  broker: SourceType;
  native: string;
}

/** What a protocol carries beside the headers. */
export interface MessageProperties {
  traceparent?: string;
  partitionKey?: string;
  /** Set by the broker on a message that was published as direct. */
  direct?: true;
  mqtt?: MqttProperties;
  /** Of a message that was drained from a source, with what it failed of there. */
  deadLetter?: NativeEnvelope & { reason: Reason; error: string | null; origin?: string };
}

/** What an MQTT publisher said of a message, beside its content type and user properties. */
export interface MqttProperties {
  qos: 0 | 1 | 2;
  clientId: string;
  retain?: true;
  /** The Payload Format Indicator. */
  payloadFormat?: number;
  responseTopic?: string;
  correlationBase64?: string;
}

interface MessageFacts {
  id: number;
  topic: string;
  /** Set when it was sent to a queue by name. */
  sentToQueueId: number | null;
  contentType: string | null;
  headers: HeaderPairs;
  properties: MessageProperties;
  /** Of the body alone. */
  size: number;
  publishedAt: number;
}

/** A stored message, for looking at. */
export interface MessageHead extends MessageFacts {
  /** Enough of the body for a preview. */
  start: Buffer;
}

export interface Message extends MessageFacts {
  body: Buffer;
}

export type MessageEnvelope = MessageHead | Message;

/** A message as a listener hands it over. */
export interface Publication {
  to: { topic: string } | { queue: string };
  body: Buffer;
  contentType: string | null;
  headers: HeaderPairs;
  properties: MessageProperties;
  /** 0 means none. */
  ttlMs: number;
  direct: boolean;
  /** Null follows the sender's setting. */
  deliverToOne: boolean | null;
  idempotencyKey: string | null;
  /** It also becomes its topic's retained message, or with an empty body clears that. */
  retain?: boolean;
}

export interface RoutedPublication {
  publication: Publication;
  queueIds: readonly number[];
  /** Whether the replay log's subscriptions take it. */
  matchesLogFilter: boolean;
}

export function topicOf({ to }: Publication): string {
  return "topic" in to ? to.topic : `$queue/${to.queue}`;
}

/** As it was read from the store. It is `damaged` if its body no longer has its checksum. */
export type CheckedMessage = Message & { damaged: boolean };

/** What is stored of a message's headers and properties. Null where it has none. */
export function storedJson(value: HeaderPairs | MessageProperties): string | null {
  const json = JSON.stringify(value);
  return json === "[]" || json === "{}" ? null : json;
}

/** What a message counts for in every quota: its body, topic, content type, headers and properties. */
export function storedBytes(publication: Publication): number {
  const { body, contentType, headers, properties } = publication;
  const texts = [topicOf(publication), contentType, storedJson(headers), storedJson(properties)];
  return texts.reduce((bytes, text) => bytes + Buffer.byteLength(text ?? ""), body.length);
}
