import type { QueueSettings } from "@respool/contracts";

// Written out, as reading them from the schemas would bring all of zod into the page. A test compares them.
export const QUEUE_DEFAULTS: QueueSettings = {
  type: "queue",
  access: "shared",
  partitions: 0,
  subscriptionSyntax: "respool",
  inOrder: false,
  incoming: true,
  outgoing: true,
  maxMessages: null,
  maxSpoolMb: 5_000,
  whenFull: "reject",
  maxAttempts: 5,
  retryDelayMs: 1_000,
  maxRetryDelayMs: 60_000,
  ackTimeoutMs: 30_000,
  consumerTimeoutMs: 1_800_000,
  expiry: { defaultTtlMs: 0, ttlCeilingMs: 0 },
  onExpiry: "fail",
  freshnessMs: 0,
  groupFailures: true,
  failureRetention: { days: 30, maxMessages: 10_000 },
};

export const OUTPUT_DEFAULTS = {
  timeoutMs: 10_000,
  concurrency: 16,
  perSecond: null,
  downAfter: 20,
  giveUpAfterMs: 86_400_000,
} as const;

export const TYPE_DEFAULTS = {
  http: {},
  source: { queue: null },
  postgres: { schema: null },
  mqtt: { version: "5", username: null, qos: 1, topic: null, topicPrefix: null },
} as const;
