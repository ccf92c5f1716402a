import { NO_FAILURE_LIMIT } from "@respool/contracts";
import { countOf, SIZE, timeOr } from "../../../ui/amount.ts";
import { ACCESS_SETTINGS } from "./access-settings.ts";
import { RETRY_SETTINGS } from "./retry-settings.ts";
import type { Setting } from "./setting.ts";

export interface Section {
  title: string;
  settings: readonly Setting[];
  /** The line under a closed section's title, from its settings in words. */
  gist(text: (path: string) => string, isSet: (path: string) => boolean): string;
}

const retries: Section = {
  title: "Retries and order",
  settings: RETRY_SETTINGS,
  gist: (text, isSet) =>
    `${text("maxAttempts")}, first retry after ${text("retryDelayMs")}${isSet("inOrder") ? ", in order" : ""}`,
};

const access: Section = {
  title: "Access and partitions",
  settings: ACCESS_SETTINGS,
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
        ...countOf("days"),
        fractions: true,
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
