import {
  type ExportedFailure,
  errorClassOf,
  type Failure,
  type FailureDetail,
  kindOf,
  publicMessageId,
} from "@respool/contracts";
import { outputName } from "../delivery/output.ts";
import { exportedMessageView } from "../export/exported-message-view.ts";
import { publicId } from "../ids.ts";
import type { CheckedMessage, MessageEnvelope } from "../spool/message.ts";
import { envelopeView, previewOf } from "../spool/message-view.ts";
import { isoTime } from "../time.ts";
import { explainMatch } from "../topics/subscription-tree.ts";
import { revisionOf } from "./edit-rules.ts";
import type { FailureWithMessage } from "./failure-record.ts";
import { needsAcknowledgement } from "./replay-rules.ts";
import { eventsOf } from "./timeline.ts";

function facts(
  { failure, queue, message }: FailureWithMessage<MessageEnvelope>,
  now: number,
): Omit<Failure, "preview"> {
  const { reason } = failure;
  return {
    id: publicId("failure", failure.id),
    messageId: publicMessageId(message),
    causeId: failure.causeId === null ? null : publicId("cause", failure.causeId),
    queue: queue.name,
    queueGone: queue.deleted,
    topic: message.topic,
    reason,
    errorClass: errorClassOf(reason),
    kind: kindOf(reason),
    error: failure.error,
    stale: needsAcknowledgement(failure, queue, now),
    publishedAt: isoTime(message.publishedAt),
    failedAt: isoTime(failure.failedAt),
    size: message.size,
  };
}

export function failureView(row: FailureWithMessage<MessageEnvelope>, now: number): Failure {
  const { message } = row;
  return {
    ...facts(row, now),
    preview: previewOf("start" in message ? message : { ...message, start: message.body }),
  };
}

export function failureDetailView(
  row: FailureWithMessage,
  subscriptions: string[],
  originalSize: number | null,
  now: number,
): FailureDetail {
  const { failure, queue, message } = row;
  const sentByName = message.sentToQueueId !== null;
  const { matches, subscription } = explainMatch(
    subscriptions,
    message.topic,
    queue.config.subscriptionSyntax,
  );
  return {
    ...failureView(row, now),
    ...envelopeView(failure, message),
    timeline: [{ at: isoTime(message.publishedAt), type: "published" }, ...eventsOf(failure.history)],
    revision: revisionOf(failure),
    originalSize,
    trace: {
      sentByName,
      subscription: matches && !sentByName ? subscription : null,
      output: queue.config.output && outputName(queue.config.output),
    },
  };
}

export function exportedFailureView(row: FailureWithMessage<CheckedMessage>, now: number): ExportedFailure {
  return {
    ...facts(row, now),
    ...envelopeView(row.failure, row.message),
    ...exportedMessageView(row.failure, row.message),
    damaged: row.message.damaged || undefined,
  };
}
