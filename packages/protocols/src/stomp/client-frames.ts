import { durationMs, ERROR_CLASSES, LIMITS, publishOptions } from "@respool/contracts";
import {
  failedOutcome,
  invalid,
  type MessageProperties,
  type Outcome,
  type Publication,
  parseInput,
  ttlFromExpiry,
} from "@respool/core";
import type { TopicFilter } from "@respool/runtime";
import {
  type Frame,
  type FrameHead,
  flag,
  quoted,
  required,
  type Version,
  wholeNumber,
} from "./frame-parser.ts";

// What a client's SEND, SUBSCRIBE and NACK ask for, read from their headers.

type Destination = { queue: string } | { topic: string; isDotted: boolean };

const TEMPORARY = /^\/(?:remote-)?temp-(?:queue|topic)\//;
/** In ActiveMQ a comma joins several destinations, and options follow a question mark. */
const LIST_OR_OPTIONS = /,|\?[\w.]+=/;
const WILDCARD_LEVEL = /(?:^|\.)[*>](?:\.|$)/;
const VIRTUAL_TOPIC_CONSUMER = /^Consumer\.[^.]+\.(VirtualTopic\.[^/]+)$/;

function refuseTemporary(header: string, value: string): void {
  if (TEMPORARY.test(value))
    throw invalid(header, "names a temporary destination, which is not supported. Use a topic of your own");
}

/** A topic name with no `/` is in ActiveMQ's form, where dots separate the levels. */
function readDestination(text: string): Destination {
  const name = text.slice("/queue/".length);
  if (name && text.startsWith("/queue/")) return { queue: name };
  if (!name || !text.startsWith("/topic/")) {
    refuseTemporary("destination", text);
    throw invalid("destination", `must be /queue/NAME or /topic/NAME, and is ${quoted(text)}`);
  }
  const isDotted = !name.includes("/");
  if (isDotted ? LIST_OR_OPTIONS.test(name) : /,\s*\/(?:queue|topic)\//.test(name))
    throw invalid("destination", "is a list or has options, which is not supported. Name one topic");
  return { topic: isDotted ? name.replaceAll(".", "/") : name, isDotted };
}

/** ActiveMQ's `a.>` also matches `a`, as MQTT's `a/#` does. */
export function filterOf({ topic, isDotted }: { topic: string; isDotted: boolean }): TopicFilter {
  if (!isDotted) {
    if (topic.startsWith("!")) throw invalid("destination", 'must not begin with "!" after /topic/');
    return { pattern: topic, syntax: "respool" };
  }
  const levels = topic.split("/").map((level, index, all) => {
    const isLast = index === all.length - 1;
    if (level === "+" || level === (isLast ? "#" : ">"))
      throw invalid("destination", `has the level "${level}". The wildcards are * and, as the last level, >`);
    return level === "*" ? "+" : level === ">" ? "#" : level;
  });
  return { pattern: levels.join("/"), syntax: "mqtt" };
}

/** A topic with a dot in it keeps its slashes, as its dotted form would name another topic. */
export function topicDestination(topic: string, isDotted: boolean): string {
  return `/topic/${isDotted && !topic.includes(".") ? topic.replaceAll("/", ".") : topic}`;
}

/** ActiveMQ would take such a name for several queues, so a new queue of that name would get nothing. */
export function looksLikeSeveral(queue: string): boolean {
  return LIST_OR_OPTIONS.test(queue) || WILDCARD_LEVEL.test(queue);
}

/** ActiveMQ feeds a queue called `Consumer.A.VirtualTopic.B` from the topic `VirtualTopic.B`. */
export function virtualTopicOf(queue: string): TopicFilter | null {
  const name = VIRTUAL_TOPIC_CONSUMER.exec(queue)?.[1];
  return name ? filterOf({ topic: name.replaceAll(".", "/"), isDotted: true }) : null;
}

interface Unsupported {
  advice: string;
  /** The value, beside the empty one, that asks for nothing. */
  harmless?: string;
}

function each(names: string[], unsupported: Unsupported): [string, Unsupported][] {
  return names.map((name) => [name, unsupported]);
}

const TRANSFORMATION = each(["transformation"], {
  advice: "Bodies are passed on as they are",
  harmless: "jms-byte",
});

/** Headers of other brokers that change what is delivered. Ignoring one would be a silent fault. */
const BY_COMMAND: Record<"SEND" | "SUBSCRIBE", ReadonlyMap<string, Unsupported>> = {
  SEND: new Map([
    ...TRANSFORMATION,
    ...each(
      [
        "AMQ_SCHEDULED_DELAY",
        "AMQ_SCHEDULED_PERIOD",
        "AMQ_SCHEDULED_REPEAT",
        "AMQ_SCHEDULED_CRON",
        "AMQ_SCHEDULED_TIME",
        "AMQ_SCHEDULER_ACTION",
        "_AMQ_SCHED_DELIVERY",
      ],
      { advice: "Send the message when it is due", harmless: "0" },
    ),
  ]),
  SUBSCRIBE: new Map([
    ...TRANSFORMATION,
    ...each(["selector", "activemq.selector"], { advice: "Put what you select by into the topic" }),
    ...each(["browser", "activemq.browser"], {
      advice: "Browse in the console, or with GET /queues/{name}/messages",
      harmless: "false",
    }),
    ...each(["activemq.noLocal", "no-local"], {
      advice: "Mark your own messages with a header, and skip them",
      harmless: "false",
    }),
    ...each(["activemq.retroactive"], { advice: "Replay from the replay log to a queue", harmless: "false" }),
    ...each(["activemq.priority"], {
      advice: "Make the queue exclusive, or use dto-priority for direct messages",
      harmless: "0",
    }),
    ...each(["activemq.maximumPendingMessageLimit"], {
      advice: "What a slow subscriber cannot take goes to Overflow",
      harmless: "0",
    }),
    ...each(["durable-subscription-name", "durable-subscriber-name"], {
      advice: "Use activemq.subscriptionName",
    }),
  ]),
};

function refuseUnsupported(frame: FrameHead, command: keyof typeof BY_COMMAND): void {
  for (const [name, value] of frame.values) {
    const unsupported = BY_COMMAND[command].get(name);
    if (unsupported && value.trim() !== "" && value.toLowerCase() !== unsupported.harmless)
      throw invalid(name, `is a header that is not supported. ${unsupported.advice}`);
  }
}

/** The headers of SEND that speak to the broker. "SEND" has all others passed through. */
const FOR_THE_BROKER = new Set([
  "destination",
  "receipt",
  "transaction",
  "content-length",
  "content-type",
  "persistent",
  "expires",
  "timestamp",
  "deliver-to-one",
]);

const LONGEST_TTL_MS = durationMs.maxValue ?? Number.MAX_SAFE_INTEGER;

function propertiesOf({ values }: Frame): MessageProperties {
  const properties: MessageProperties = {};
  const { partitionKey, traceparent } = publishOptions.shape;
  const group = values.get("JMSXGroupID");
  const trace = values.get("traceparent");
  if (group) properties.partitionKey = parseInput(partitionKey, group, "JMSXGroupID");
  if (trace) properties.traceparent = parseInput(traceparent, trace, "traceparent");
  return properties;
}

function ttlOf(frame: Frame, now: number): number {
  const ttlMs = ttlFromExpiry(wholeNumber(frame, "expires") ?? 0, wholeNumber(frame, "timestamp") ?? 0, now);
  // Java clients write "never" as the largest long.
  return Math.min(ttlMs, LONGEST_TTL_MS);
}

export function publicationOf(frame: Frame, now: number): Publication {
  refuseUnsupported(frame, "SEND");
  refuseTemporary("reply-to", frame.values.get("reply-to") ?? "");
  const destination = readDestination(required(frame, "destination"));
  const contentType = frame.values.get("content-type");
  const direct = "topic" in destination && !flag(frame, "persistent");
  const deliverToOne = flag(frame, "deliver-to-one") ?? null;
  if (deliverToOne && !direct)
    throw invalid("deliver-to-one", "is only for direct messages: those to a topic, without persistent:true");
  return {
    to: "topic" in destination ? { topic: destination.topic } : destination,
    body: frame.body,
    contentType:
      (contentType && parseInput(publishOptions.shape.contentType, contentType, "content-type")) || null,
    headers: frame.headers.filter(([name]) => !FOR_THE_BROKER.has(name)),
    properties: propertiesOf(frame),
    ttlMs: ttlOf(frame, now),
    direct,
    deliverToOne,
    idempotencyKey: null,
  };
}

const ACK_MODES = ["auto", "client", "client-individual"] as const;
/** ActiveMQ's for queues, which clients that acknowledge in batches rely on. */
const DEFAULT_PREFETCH = 1_000;

export interface SubscribeRequest {
  /** 1.0 does not need one. */
  id: string | null;
  destination: Destination;
  destinationText: string;
  ack: (typeof ACK_MODES)[number];
  prefetch: number;
  durableName: string | undefined;
  wantsExclusive: boolean;
}

/** ActiveMQ documents, and takes, a misspelt form too. */
export function durableNameOf({ values }: Frame): string | undefined {
  return values.get("activemq.subscriptionName") || values.get("activemq.subcriptionName") || undefined;
}

function prefetchOf(frame: Frame): number {
  const size = wholeNumber(frame, "activemq.prefetchSize");
  if (size === 0) throw invalid("activemq.prefetchSize", "must be at least 1");
  // A prefetch-count of 0 asks for no limit.
  return (size ?? wholeNumber(frame, "prefetch-count") ?? DEFAULT_PREFETCH) || LIMITS.prefetch;
}

/** "SUBSCRIBE". */
export function readSubscribe(frame: Frame, version: Version): SubscribeRequest {
  refuseUnsupported(frame, "SUBSCRIBE");
  const destinationText = required(frame, "destination");
  const destination = readDestination(destinationText);
  const ack = ACK_MODES.find((mode) => mode === (frame.values.get("ack") ?? "auto"));
  if (!ack) throw invalid("ack", 'must be "auto", "client" or "client-individual"');
  const durableName = durableNameOf(frame);
  if (durableName && "queue" in destination)
    throw invalid("activemq.subscriptionName", "is only for topics. A queue is durable already");
  return {
    id: version === "1.0" ? frame.values.get("id") || null : required(frame, "id"),
    destination,
    destinationText,
    ack,
    prefetch: prefetchOf(frame),
    durableName,
    wantsExclusive: flag(frame, "activemq.exclusive") ?? false,
  };
}

export function nackOutcome(frame: Frame): Outcome {
  const given = frame.values.get("error-class") ?? "transient";
  const errorClass = ERROR_CLASSES.find((one) => one === given);
  if (!errorClass) throw invalid("error-class", 'must be "permanent" or "transient"');
  return failedOutcome({
    error: frame.values.get("error") || null,
    errorClass: flag(frame, "requeue") === false ? "permanent" : errorClass,
  });
}
