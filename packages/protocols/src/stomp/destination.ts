import { invalid } from "@respool/core";
import type { TopicFilter } from "@respool/runtime";
import { quoted } from "./frame.ts";

export type Destination = { queue: string } | { topic: string; isDotted: boolean };

const TEMPORARY = /^\/(?:remote-)?temp-(?:queue|topic)\//;
/** In ActiveMQ a comma joins several destinations, and options follow a question mark. */
const LIST_OR_OPTIONS = /,|\?[\w.]+=/;
const WILDCARD_LEVEL = /(?:^|\.)[*>](?:\.|$)/;
const VIRTUAL_TOPIC_CONSUMER = /^Consumer\.[^.]+\.(VirtualTopic\.[^/]+)$/;

export function refuseTemporary(header: string, value: string): void {
  if (TEMPORARY.test(value))
    throw invalid(header, "names a temporary destination, which is not supported. Use a topic of your own");
}

/** A topic name with no `/` is in ActiveMQ's form, where dots separate the levels. */
export function readDestination(text: string): Destination {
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
