import { NO_FAILURE_LIMIT } from "@respool/contracts";
import { countOf, DAYS, SIZE, TIME, timeOr } from "../../../ui/amount.ts";
import type { Setting } from "./setting.ts";

export const TYPE: Setting = {
  path: "type",
  label: "Type",
  help: "A topic endpoint has one subscription and one consumer, and cannot be sent to by name.",
  kind: "choice",
  options: { queue: "Queue", "topic-endpoint": "Topic endpoint" },
};

export const SYNTAX: Setting = {
  path: "subscriptionSyntax",
  label: "Wildcards",
  help: "The queue of an MQTT session has MQTT’s. A change does not rewrite what is subscribed to.",
  kind: "choice",
  options: { respool: "Respool: * and >", mqtt: "MQTT: + and #" },
};

export interface Section {
  title: string;
  settings: readonly Setting[];
  /** The line under a closed section's title, from its settings in words. */
  gist(text: (path: string) => string, isSet: (path: string) => boolean): string;
}

const retries: Section = {
  title: "Retries and order",
  settings: [
    {
      path: "maxAttempts",
      label: "Attempts",
      help: "After the last one, the message has failed.",
      kind: "amount",
      scale: countOf("attempts"),
    },
    {
      path: "ackTimeoutMs",
      label: "Time to acknowledge",
      help: "Then an HTTP consumer’s message goes back, and a connected consumer counts as stuck.",
      kind: "amount",
      scale: TIME,
    },
    {
      path: "retryDelayMs",
      label: "First retry after",
      help: "Each further retry waits longer.",
      kind: "amount",
      scale: { ...TIME, zeroAllowed: true },
    },
    {
      path: "maxRetryDelayMs",
      label: "Longest retry delay",
      help: "The wait grows no further than this.",
      kind: "amount",
      scale: { ...TIME, zeroAllowed: true },
    },
    {
      path: "consumerTimeoutMs",
      label: "Disconnect a stuck consumer after",
      help: "Its messages go back, with no attempt spent.",
      kind: "amount",
      scale: timeOr("Never"),
    },
    {
      path: "inOrder",
      label: "Deliver in order",
      help: "One message at a time; a retry holds back the rest.",
      kind: "switch",
    },
  ],
  gist: (text, isSet) =>
    `${text("maxAttempts")}, first retry after ${text("retryDelayMs")}${isSet("inOrder") ? ", in order" : ""}`,
};

const access: Section = {
  title: "Access and partitions",
  settings: [
    {
      path: "access",
      label: "Access",
      help: "Exclusive serves one consumer, and the others stand by.",
      kind: "choice",
      options: { shared: "Shared", exclusive: "Exclusive" },
    },
    {
      path: "partitions",
      label: "Partitions",
      help: "Messages with the same key go one at a time, in order. Changed only while the queue is empty.",
      kind: "amount",
      scale: { ...countOf("partitions"), zeroAllowed: true, empty: { value: 0, means: "None" } },
    },
  ],
  gist: (text, isSet) => `${text("access")}, ${isSet("partitions") ? text("partitions") : "no partitions"}`,
};

const NO_LIMIT = "No limit";

const limits: Section = {
  title: "Limits",
  gist: (text) =>
    `Up to ${text("maxMessages") === NO_LIMIT ? "" : `${text("maxMessages")} or `}${text("maxSpoolMb")}`,
  settings: [
    {
      path: "maxMessages",
      label: "Message limit",
      help: "The queue is full at this many.",
      kind: "amount",
      scale: { ...countOf("messages"), zeroAllowed: true, empty: { value: null, means: NO_LIMIT } },
    },
    {
      path: "maxSpoolMb",
      label: "Spool limit",
      help: "It is also full when its bodies take this much.",
      kind: "amount",
      scale: SIZE,
    },
    {
      path: "whenFull",
      label: "When full",
      help: "A refused publish enters no other queue either.",
      kind: "choice",
      options: { reject: "Refuse the publish", overflow: "Put the message in Overflow" },
    },
  ],
};

const expiry: Section = {
  title: "Expiry",
  gist(text, isSet) {
    const names = {
      "expiry.defaultTtlMs": "Default TTL",
      "expiry.ttlCeilingMs": "TTL ceiling",
      freshnessMs: "Stale after",
    };
    const parts = Object.entries(names).flatMap(([path, name]) =>
      isSet(path) ? `${name} ${text(path)}` : [],
    );
    return parts.join(" · ") || "Only by the sender’s or the workspace’s TTL";
  },
  settings: [
    {
      path: "expiry.defaultTtlMs",
      label: "Default TTL",
      help: "For later messages that bring no TTL of their own.",
      kind: "amount",
      scale: timeOr("None"),
    },
    {
      path: "expiry.ttlCeilingMs",
      label: "TTL ceiling",
      help: "A longer TTL is cut to this.",
      kind: "amount",
      scale: timeOr("None"),
    },
    {
      path: "freshnessMs",
      label: "Stale after",
      help: "For commands: an older one fails, and is not sent.",
      kind: "amount",
      scale: timeOr("Never"),
    },
    {
      path: "onExpiry",
      label: "When a message expires",
      help: "A dropped message is counted, and gone for good.",
      kind: "choice",
      options: { fail: "Keep it in Failed messages", drop: "Drop it" },
    },
  ],
};

const failures: Section = {
  title: "Failures",
  gist(text) {
    const [days, most] = [text("failureRetention.days"), text("failureRetention.maxMessages")];
    return `Kept ${days === NO_LIMIT ? "with no age limit" : `for ${days}`}${most === NO_LIMIT ? "" : `, up to ${most}`}`;
  },
  settings: [
    {
      path: "failureRetention.days",
      label: "Keep failures for",
      help: "Older ones are deleted.",
      kind: "amount",
      scale: {
        ...DAYS,
        empty: { value: NO_FAILURE_LIMIT.days, means: NO_LIMIT },
      },
    },
    {
      path: "failureRetention.maxMessages",
      label: "Keep at most",
      help: "Past this, the oldest move to Overflow.",
      kind: "amount",
      scale: { ...countOf("failures"), empty: { value: NO_FAILURE_LIMIT.maxMessages, means: NO_LIMIT } },
    },
    {
      path: "groupFailures",
      label: "Group failures by cause",
      help: "Without causes, failures are only listed.",
      kind: "switch",
    },
  ],
};

const flow: Section = {
  title: "Incoming and outgoing",
  gist: (_, isSet) =>
    `${isSet("incoming") ? "Takes messages" : "Takes no messages"}, ${isSet("outgoing") ? "delivery is on" : "delivery is held"}`,
  settings: [
    {
      path: "incoming",
      label: "Take new messages",
      help: "When off, topic publishes pass this queue by.",
      kind: "switch",
    },
    {
      path: "outgoing",
      label: "Deliver messages",
      help: "When off, delivery is held and messages wait.",
      kind: "switch",
    },
  ],
};

export const SECTIONS: readonly Section[] = [retries, access, limits, expiry, failures, flow];

export const SETTINGS: readonly Setting[] = [TYPE, SYNTAX, ...SECTIONS.flatMap(({ settings }) => settings)];
