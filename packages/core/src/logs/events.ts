import type { AuditEntry, Job, LogEvent, LogLevel, OverflowItem, Reason } from "@respool/contracts";

export interface Published {
  event: "published";
  topic: string;
  size: number;
  mode: "persistent" | "direct";
  by: string;
  /** The first of those that it matched. An output counts as connected unless it is down. */
  queues: { name: string; fate: "enter" | "overflow" | "drop" | "pass-by"; connected: boolean }[];
  queueCount: number;
  subscribers: { client: string; fate: "send" | "overflow" | "pass-by" }[];
  subscriberCount: number;
  logged: boolean;
}

/** What happened. The general log writes these fields as they are. */
export type EventDetail =
  | Published
  | { event: "repeated"; topic: string; by: string }
  | { event: "refused"; topic: string; count: number; by: string; error: string }
  | { event: "no-subscriber"; topic: string }
  | { event: "sent"; attempt: number; to: string }
  | { event: "delivered"; attempt: number }
  | { event: "put-back" }
  | { event: "attempt-failed"; attempt: number; error: string | null; retryInMs: number | null }
  | { event: "failed"; reason: Reason; error: string | null; causeId: string | null; by?: string }
  | { event: "replayed"; from: "failures" | "replay-log" | "overflow" | "sent"; by: string }
  | { event: "overflowed"; why: OverflowItem["why"]; subscriber?: string }
  | { event: "edited"; from: string; to: string; by: string }
  | { event: "brought-back"; causeId: string; by: string }
  | { event: "taken-back"; causeId: string | null }
  | { event: "removed"; why: "expired" | "no-room" | "retention" | "withdrawn" }
  | { event: "removed"; why: "purged" | "discarded"; by: string }
  | { event: "trimmed" }
  | { event: "output-down"; error: string }
  | { event: "output-up" }
  | { event: "connected" | "disconnected"; client: string; by: string }
  | { event: "action"; action: AuditEntry["action"]; target: string; by: string }
  | {
      event: "job-ended";
      jobId: string;
      type: Job["type"];
      state: Job["state"];
      reason: string | null;
      moved: number;
    };

export type Removal = Extract<EventDetail, { event: "removed" }>;

export interface MessageRef {
  messageId: number;
  publishedAt: number;
}

/** Where something happens: in a queue, or in a workspace as a whole. */
export type EventScope = { name: string; workspace: { name: string } } | { name: string };

export interface BrokerEvent {
  at: number;
  workspace: string;
  queue: string | null;
  message: MessageRef | null;
  detail: EventDetail;
}

const ERROR_CHARACTERS = 1_000;

/** A copy, as a slice would keep the whole text in memory. */
export function shortError<Text extends string | null>(error: Text): Text | string {
  if (error === null || error.length <= ERROR_CHARACTERS) return error;
  return Buffer.from(`${error.slice(0, ERROR_CHARACTERS)}…`).toString();
}

export function eventIn(
  scope: EventScope,
  about: MessageRef | null,
  detail: EventDetail,
  at: number,
): BrokerEvent {
  const inQueue = "workspace" in scope;
  return {
    at,
    workspace: inQueue ? scope.workspace.name : scope.name,
    queue: inQueue ? scope.name : null,
    message: about && { messageId: about.messageId, publishedAt: about.publishedAt },
    detail,
  };
}

const LEVELS: Record<LogEvent["event"], LogEvent["level"]> = {
  published: "info",
  repeated: "info",
  refused: "warn",
  "no-subscriber": "warn",
  sent: "info",
  delivered: "info",
  "put-back": "info",
  "attempt-failed": "warn",
  failed: "warn",
  replayed: "info",
  overflowed: "warn",
  "brought-back": "info",
  "taken-back": "info",
  edited: "info",
  removed: "warn",
  // A full replay log gives up one message for each that it takes.
  trimmed: "debug",
  "output-down": "warn",
  "output-up": "info",
  connected: "info",
  disconnected: "info",
  action: "info",
  "job-ended": "info",
};

const RANKS: Record<LogLevel, number> = { debug: 0, info: 1, warn: 2, error: 3, silent: 4 };

export function levelOf(detail: EventDetail): LogEvent["level"] {
  return detail.event === "removed" && "by" in detail ? "info" : LEVELS[detail.event];
}

export function isAtLeast(level: LogLevel, least: LogLevel): boolean {
  return RANKS[level] >= RANKS[least];
}
