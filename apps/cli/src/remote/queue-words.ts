import { allFailed, type Queue } from "@respool/contracts";
import { counted, figure, shortTime, size } from "../terminal/figures.ts";
import { type Column, facts } from "../terminal/table.ts";
import { formatDuration, formatSize } from "../units.ts";

function stateOf({ outgoing, incoming, output, replay }: Queue): string {
  const states = [
    !outgoing && "held",
    !incoming && "incoming off",
    output?.down ? "output down" : output?.slowed && "output slowed",
    replay.job?.state === "running" && "replaying",
  ];
  return states.filter(Boolean).join(", ") || "ok";
}

function readerOf({ output, stats }: Queue): string {
  return output?.name ?? counted(stats.consumers, "consumer");
}

export const QUEUE_COLUMNS: Column<Queue>[] = [
  { title: "Queue", cell: ({ name }) => name },
  { title: "Waiting", is: "figure", cell: ({ stats }) => figure(stats.waiting) },
  { title: "In flight", is: "figure", cell: ({ stats }) => figure(stats.inFlight) },
  { title: "Failed", is: "figure", cell: ({ stats }) => figure(allFailed(stats)) },
  { title: "State", cell: stateOf },
  { title: "Goes to", is: "text", isSpare: true, cell: readerOf },
];

export function detailOf(queue: Queue): string[] {
  const { stats, output, maxMessages, expiry, freshnessMs, subscriptions } = queue;
  const [first = "none", ...others] = subscriptions;
  return facts([
    [queue.type === "queue" ? "Queue" : "Topic endpoint", queue.name],
    ["State", stateOf(queue)],
    ["Subscriptions", first],
    ...others.map((one) => ["", one] as const),
    ["Goes to", output && "url" in output ? output.url : readerOf(queue)],
    ["Output down", output?.down && `since ${shortTime(output.down.since)}: ${output.down.error}`],
    ["Output slowed", output?.slowed && `to ${output.slowed.perSecond} a second: ${output.slowed.error}`],
    ["Rate limit", output && output.perSecond !== null && `${output.perSecond} a second`],
    ...(stats.stuck ?? []).map(
      ({ name, held, since }) =>
        ["Stuck consumer", `${name}, holding ${figure(held)} since ${shortTime(since)}`] as const,
    ),
    ["Consumers failing", stats.crashingSince !== undefined && `since ${shortTime(stats.crashingSince)}`],
    ["Waiting", figure(stats.waiting)],
    ["In flight", figure(stats.inFlight)],
    ["Oldest", stats.oldestAt && shortTime(stats.oldestAt)],
    ["Delivered", figure(queue.totals.delivered)],
    ["Failed", figure(allFailed(stats))],
    ["In Overflow", stats.overflow > 0 && figure(stats.overflow)],
    ["Size", `${size(stats.bytes)} of ${formatSize(queue.maxSpoolMb)}`],
    ["Max messages", maxMessages !== null && figure(maxMessages)],
    ["Max attempts", figure(queue.maxAttempts)],
    ["Retry delay", formatDuration(queue.retryDelayMs)],
    ["Ack timeout", !output && formatDuration(queue.ackTimeoutMs)],
    [
      "Consumer timeout",
      !output && (queue.consumerTimeoutMs > 0 ? formatDuration(queue.consumerTimeoutMs) : "never"),
    ],
    ["Default TTL", expiry.defaultTtlMs > 0 && formatDuration(expiry.defaultTtlMs)],
    ["Freshness", freshnessMs > 0 && formatDuration(freshnessMs)],
    ["In order", queue.inOrder && "yes"],
    ["Partitions", queue.partitions > 0 && figure(queue.partitions)],
  ]);
}
