import {
  type ExportedFailure,
  type ExportedMessage,
  type ExportedOverflow,
  errorClassOf,
  type Failure,
  type FailureDetail,
  kindOf,
  type OverflowDetail,
  type OverflowItem,
  publicMessageId,
  type TimelineEvent,
} from "@respool/contracts";
import { outputName } from "../delivery/output.ts";
import { type FailureRecord, revisionOf } from "../failures/failure-record.ts";
import { eventsOf } from "../failures/timeline.ts";
import { publicId } from "../ids.ts";
import { historyWithOverflow, type OverflowRecord } from "../overflow/overflow-record.ts";
import { type CheckedMessage, type MessageEnvelope, pairsIfNeeded } from "../spool/message.ts";
import { bodyView, envelopeView, previewOf } from "../spool/message-view.ts";
import { isoTime } from "../time.ts";
import { explainMatch } from "../topics/subscription-tree.ts";
import { isStale, type Parked, type WithMessage } from "./parking-lot.ts";

type Failed = WithMessage<FailureRecord, MessageEnvelope>;
type Overflowed = WithMessage<OverflowRecord, MessageEnvelope>;

function causeIdOf({ causeId }: { causeId: number | null }): string | null {
  return causeId === null ? null : publicId("cause", causeId);
}

function timelineOf({ publishedAt }: MessageEnvelope, history: string): TimelineEvent[] {
  return [{ at: isoTime(publishedAt), type: "published" }, ...eventsOf(history)];
}

function exportedMessage({ row, message }: WithMessage<Parked, CheckedMessage>): ExportedMessage {
  const { headers, properties, body } = message;
  return {
    enteredAt: isoTime(row.enteredAt),
    headerPairs: pairsIfNeeded(headers),
    mode: properties.direct && "direct",
    partitionKey: properties.partitionKey,
    mqtt: properties.mqtt,
    deadLetter: properties.deadLetter,
    ...bodyView(body),
  };
}

function failureFacts({ row, queue, message }: Failed, now: number): Omit<Failure, "preview"> {
  const { reason } = row;
  return {
    id: publicId("failure", row.id),
    messageId: publicMessageId(message),
    causeId: causeIdOf(row),
    queue: queue.name,
    queueGone: queue.deleted,
    topic: message.topic,
    reason,
    errorClass: errorClassOf(reason),
    kind: kindOf(reason),
    error: row.error,
    stale: isStale(row, queue, now),
    publishedAt: isoTime(message.publishedAt),
    failedAt: isoTime(row.failedAt),
    size: message.size,
  };
}

export function failureView(failed: Failed, now: number): Failure {
  const { message } = failed;
  return {
    ...failureFacts(failed, now),
    preview: previewOf("start" in message ? message : { ...message, start: message.body }),
  };
}

export function failureDetailView(
  failed: Failed,
  subscriptions: string[],
  originalSize: number | null,
  now: number,
): FailureDetail {
  const { row, queue, message } = failed;
  const sentByName = message.sentToQueueId !== null;
  const { matches, subscription } = explainMatch(
    subscriptions,
    message.topic,
    queue.config.subscriptionSyntax,
  );
  return {
    ...failureView(failed, now),
    ...envelopeView(row, message),
    timeline: timelineOf(message, row.history),
    revision: revisionOf(row),
    originalSize,
    trace: {
      sentByName,
      subscription: matches && !sentByName ? subscription : null,
      output: queue.config.output && outputName(queue.config.output),
    },
  };
}

export function exportedFailure(
  failed: WithMessage<FailureRecord, CheckedMessage>,
  now: number,
): ExportedFailure {
  const { row, message } = failed;
  return {
    ...failureFacts(failed, now),
    ...envelopeView(row, message),
    ...exportedMessage(failed),
    damaged: message.damaged || undefined,
  };
}

function overflowFacts({ row, queue, message }: Overflowed, now: number): Omit<OverflowItem, "preview"> {
  return {
    id: publicId("overflow", row.id),
    messageId: publicMessageId(message),
    queue: queue?.name ?? null,
    needsQueue: queue?.deleted ?? true,
    subscriber: row.subscriber,
    topic: message.topic,
    why: row.why,
    causeId: causeIdOf(row),
    stale: isStale(row, queue, now),
    at: isoTime(row.at),
    size: message.size,
  };
}

function failureOf({ reason, error, failedAt }: OverflowRecord): OverflowDetail["failure"] {
  return reason === null || failedAt === null ? null : { reason, error, failedAt: isoTime(failedAt) };
}

export function overflowView(overflowed: WithMessage<OverflowRecord>, now: number): OverflowItem {
  return { ...overflowFacts(overflowed, now), preview: previewOf(overflowed.message) };
}

export function overflowDetailView(overflowed: WithMessage<OverflowRecord>, now: number): OverflowDetail {
  const { row, message } = overflowed;
  return {
    ...overflowView(overflowed, now),
    ...envelopeView(row, message),
    failure: failureOf(row),
    timeline: timelineOf(message, historyWithOverflow(row)),
  };
}

export function exportedOverflow(
  overflowed: WithMessage<OverflowRecord, CheckedMessage>,
  now: number,
): ExportedOverflow {
  const { row, message } = overflowed;
  return {
    ...overflowFacts(overflowed, now),
    ...envelopeView(row, message),
    failure: failureOf(row),
    damaged: message.damaged,
    ...exportedMessage(overflowed),
  };
}
