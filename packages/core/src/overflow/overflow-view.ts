import { crc32 } from "node:zlib";
import {
  type ExportedOverflow,
  OVERFLOW_QUEUES_LISTED,
  type OverflowDetail,
  type OverflowFilter,
  type OverflowItem,
  type OverflowSummary,
  publicMessageId,
} from "@respool/contracts";
import { exportedMessageView } from "../export/exported-message-view.ts";
import type { Through } from "../failures/failure-record.ts";
import { eventsOf } from "../failures/timeline.ts";
import { packNumbers, publicId, unpackNumbers } from "../ids.ts";
import { invalid } from "../refusal.ts";
import type { CheckedMessage, MessageEnvelope } from "../spool/message.ts";
import { envelopeView, previewOf } from "../spool/message-view.ts";
import { isoTime } from "../time.ts";
import { historyWithOverflow, isResubmitting, isStale } from "./overflow-rules.ts";
import type { OverflowCensus, OverflowGroup, OverflowRecord, OverflowWithMessage } from "./overflow-store.ts";

function facts(
  { record, queue, message }: OverflowWithMessage<MessageEnvelope>,
  now: number,
): Omit<OverflowItem, "preview"> {
  return {
    id: publicId("overflow", record.id),
    messageId: publicMessageId(message),
    queue: queue?.name ?? null,
    needsQueue: queue?.deleted ?? true,
    subscriber: record.subscriber,
    topic: message.topic,
    why: record.why,
    causeId: record.causeId === null ? null : publicId("cause", record.causeId),
    stale: isStale(record, queue, now),
    at: isoTime(record.at),
    size: message.size,
  };
}

function failureOf({ reason, error, failedAt }: OverflowRecord): OverflowDetail["failure"] {
  return reason === null || failedAt === null ? null : { reason, error, failedAt: isoTime(failedAt) };
}

export function overflowView(row: OverflowWithMessage, now: number): OverflowItem {
  return { ...facts(row, now), preview: previewOf(row.message) };
}

export function overflowDetailView(row: OverflowWithMessage, now: number): OverflowDetail {
  const { record, message } = row;
  return {
    ...overflowView(row, now),
    ...envelopeView(record, message),
    failure: failureOf(record),
    timeline: [
      { at: isoTime(message.publishedAt), type: "published" },
      ...eventsOf(historyWithOverflow(record)),
    ],
  };
}

export function exportedOverflowView(
  row: OverflowWithMessage<CheckedMessage>,
  now: number,
): ExportedOverflow {
  const { record, message } = row;
  return {
    ...facts(row, now),
    ...envelopeView(record, message),
    failure: failureOf(record),
    damaged: message.damaged,
    ...exportedMessageView(record, message),
  };
}

/** Ties a mark to its filter, so that one seen with a narrow filter cannot discard under a wide one. */
function sealOf(workspaceId: number, { queue, why }: OverflowFilter): number {
  return crc32(JSON.stringify([workspaceId, queue, why]));
}

export function readOverflowThrough(workspaceId: number, filter: OverflowFilter, text: string): Through {
  const [seal, mark = 0, count = 0] = unpackNumbers(text, 3) ?? [];
  if (seal !== sealOf(workspaceId, filter))
    throw invalid("through", "is not a mark that Overflow has shown for this queue and why");
  return { mark, count };
}

function totalsBy<Key>(
  groups: readonly OverflowGroup[],
  keyOf: (group: OverflowGroup) => Key,
): [Key, number][] {
  const totals = new Map<Key, number>();
  for (const group of groups) totals.set(keyOf(group), (totals.get(keyOf(group)) ?? 0) + group.count);
  return [...totals].sort(([, one], [, other]) => other - one);
}

export function sumOfGroups(
  groups: readonly OverflowGroup[],
): Through & { bytes: number; needQueue: number } {
  const sum = { mark: 0, count: 0, bytes: 0, needQueue: 0 };
  for (const { lastMark, count, bytes, needsQueue } of groups) {
    sum.mark = Math.max(sum.mark, lastMark);
    sum.count += count;
    sum.bytes += bytes;
    if (needsQueue) sum.needQueue += count;
  }
  return sum;
}

export function summaryView(
  workspaceId: number,
  filter: OverflowFilter,
  { groups, bytes, jobs }: OverflowCensus,
): OverflowSummary {
  const ofWhy = groups.filter(({ why }) => filter.why === undefined || why === filter.why);
  const isOfQueue = ({ queue }: OverflowGroup): boolean =>
    filter.queue === undefined || queue === filter.queue;
  const { mark, ...sum } = sumOfGroups(ofWhy.filter(isOfQueue));
  const queueId = filter.queue === undefined ? null : (groups.find(isOfQueue)?.queueId ?? 0);
  const scope = { workspaceId, queueId, why: filter.why ?? null };
  return {
    ...sum,
    bytes: Math.min(sum.bytes, bytes),
    resubmitting: jobs.some(({ job }) => isResubmitting(job, scope)),
    through: packNumbers([sealOf(workspaceId, filter), mark, sum.count]),
    queues: totalsBy(ofWhy, ({ queue }) => queue)
      .flatMap(([queue, count]) => (queue === null ? [] : [{ queue, count }]))
      .slice(0, OVERFLOW_QUEUES_LISTED),
    whys: totalsBy(groups.filter(isOfQueue), ({ why }) => why).map(([why, count]) => ({ why, count })),
    jobs: jobs.map(({ view }) => view),
  };
}
