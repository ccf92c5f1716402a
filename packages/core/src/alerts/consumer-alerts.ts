import { crashingSince, outageSince } from "../delivery/suspicion.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { isoTime } from "../time.ts";
import { type Finding, figure } from "./alert.ts";

/** A consumer that is merely slow is stuck again with each message, and must not alert for each. */
const CLEAR_FOR_MS = 60_000;
/** More queues than these at once share an alert. */
const MOST_SINGLE = 3;

/** By the id of each queue that was said to be stuck: since when it has not been, or null while it is. */
export type ReportedConsumers = Record<string, number | null>;

const screenOf = ({ name }: QueueRecord): string => `queues/${encodeURIComponent(name)}?tab=consumers`;

function trouble(queue: QueueRecord, now: number): Finding {
  const { name, stuck, config, counts } = queue;
  const [first] = stuck;
  const screen = screenOf(queue);
  if (!first)
    return {
      type: "consumer.crashing",
      title: `The consumers of ${name} fail on every message: ${figure(counts.waiting + counts.inFlight)} waiting`,
      text: "They disconnect or time out without acknowledging. The messages wait, and spend no attempts.",
      screen,
      data: { queue: name, since: isoTime(crashingSince(queue, now)) },
    };
  const held = stuck.reduce((sum, one) => sum + one.held, 0);
  const who = stuck.length === 1 ? `A consumer of ${name} is` : `Consumers of ${name} are`;
  const end =
    config.consumerTimeoutMs === 0
      ? "The queue is set never to disconnect it."
      : `It will be disconnected at ${isoTime(first.since + config.consumerTimeoutMs)}.`;
  return {
    type: "consumer.stuck",
    title: `${who} stuck, holding ${figure(held)} ${held === 1 ? "message" : "messages"}`,
    text: `${first.name} has settled nothing since ${isoTime(first.since)}. ${end}`,
    screen,
    data: {
      queue: name,
      consumers: stuck.map((one) => ({ name: one.name, held: one.held, since: isoTime(one.since) })),
    },
  };
}

function recovery(queue: QueueRecord): Finding {
  return {
    type: "consumer.recovered",
    title: `${queue.name} no longer has a stuck consumer`,
    text: `${figure(queue.counts.waiting)} waiting, ${figure(queue.counts.inFlight)} in flight.`,
    screen: screenOf(queue),
    data: { queue: queue.name },
  };
}

function summed(findings: Finding[], type: Finding["type"], words: string): Finding[] {
  if (findings.length <= MOST_SINGLE) return findings;
  const named = findings.slice(0, MOST_SINGLE);
  return [
    {
      type,
      title: `${figure(findings.length)} queues ${words}`,
      text: named.map(({ title }) => title).join("\n"),
      screen: "overview",
      data: { count: findings.length, queues: named.map(({ data }) => data) },
    },
  ];
}

export function consumerAlerts(
  reported: ReportedConsumers,
  queues: readonly QueueRecord[],
  now: number,
): [ReportedConsumers, Finding[]] {
  const still: ReportedConsumers = {};
  const troubles: Finding[] = [];
  const recoveries: Finding[] = [];
  for (const queue of queues) {
    const clearSince = reported[queue.id];
    if (clearSince === undefined) {
      if (queue.stuck.length === 0 && crashingSince(queue, now) === null) continue;
      still[queue.id] = null;
      troubles.push(trouble(queue, now));
    } else if (queue.stuck.length > 0 || outageSince(queue) !== null) still[queue.id] = null;
    else if (now - (clearSince ?? now) < CLEAR_FOR_MS) still[queue.id] = clearSince ?? now;
    else recoveries.push(recovery(queue));
  }
  return [
    still,
    [
      ...summed(troubles, "consumers.many", "have a stuck consumer"),
      ...summed(recoveries, "consumers.recovered", "no longer have a stuck consumer"),
    ],
  ];
}
