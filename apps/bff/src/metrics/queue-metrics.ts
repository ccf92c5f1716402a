import { MB } from "@respool/contracts";
import type { QueueMetrics } from "@respool/core";
import type { Metric } from "./metric.ts";

export const QUEUE_METRICS: readonly Metric<QueueMetrics>[] = [
  ["queue_waiting_messages", "Messages waiting, for a retry too.", ({ counts }) => counts.waiting],
  ["queue_in_flight_messages", "Messages sent and not yet settled.", ({ counts }) => counts.inFlight],
  ["queue_bytes", "The size of the queue's messages.", ({ counts }) => counts.bytes],
  ["queue_max_messages", "Its maxMessages, if it has one.", ({ own }) => own?.config.maxMessages ?? null],
  ["queue_max_bytes", "Its maxSpoolMb.", ({ own }) => own && own.config.maxSpoolMb * MB],
  [
    "queue_oldest_age_seconds",
    "Since its oldest message was published.",
    ({ own }) => own && own.oldestAgeMs / 1_000,
  ],
  [
    "queue_consumers",
    "Consumers that read it.",
    ({ own, consumers }) => (own?.config.output ? null : consumers),
  ],
  [
    "queue_held",
    "1 while a switch or the emergency pause holds its delivery.",
    ({ own }) => own && Number(own.isHeld),
  ],
  [
    "queue_failed_messages",
    "Its messages in Failed messages, by kind.",
    ({ failedByKind }) => failedByKind,
    "kind",
  ],
  ["queue_causes", "Its causes that are not empty.", ({ counts }) => counts.causes],
  ["queue_overflow_messages", "Its messages in Overflow.", ({ counts }) => counts.overflow],
  ["queue_entered_total", "Messages that entered it, but for replays.", ({ counts }) => counts.entered],
  ["queue_delivered_total", "Messages acknowledged.", ({ counts }) => counts.delivered],
  [
    "queue_delivery_wait_seconds_total",
    "From entering to acknowledgement, summed.",
    ({ counts }) => counts.latencyMs / 1_000,
  ],
  ["queue_failures_total", "Messages moved to Failed messages.", ({ counts }) => counts.failures],
  ["queue_expired_total", "Messages that expired.", ({ counts }) => counts.expired],
  ["queue_overflowed_total", "Messages moved to Overflow.", ({ counts }) => counts.overflowed],
  ["queue_dropped_total", "Messages dropped by a policy.", ({ counts }) => counts.dropped],
  ["queue_replayed_from_log_total", "Messages that a log replay brought.", ({ counts }) => counts.fromLog],
  [
    "output_up",
    "0 while the queue's output is down.",
    ({ own }) => (own?.config.output ? Number(!own.health.down) : null),
  ],
  [
    "output_bad_answers",
    "The output's bad answers in a row.",
    ({ own }) => (own?.config.output ? own.health.badAnswers : null),
  ],
];
