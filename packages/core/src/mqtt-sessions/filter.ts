const QUEUE_PREFIX = "$queue/";
const SHARE_PREFIX = "$share/";

/** What an MQTT topic filter asks for. */
type FilterTarget =
  | { kind: "topics"; pattern: string }
  | { kind: "share"; group: string; pattern: string }
  | { kind: "queue"; name: string };

export function queueNamedBy(topic: string): string | null {
  return topic.startsWith(QUEUE_PREFIX) ? topic.slice(QUEUE_PREFIX.length) : null;
}

export function hasWildcard(text: string): boolean {
  return text.includes("+") || text.includes("#");
}

export function parseFilter(filter: string): FilterTarget {
  const name = queueNamedBy(filter);
  if (name !== null) return { kind: "queue", name };
  if (!filter.startsWith(SHARE_PREFIX)) return { kind: "topics", pattern: filter };
  const [group = "", ...levels] = filter.slice(SHARE_PREFIX.length).split("/");
  return { kind: "share", group, pattern: levels.join("/") };
}
