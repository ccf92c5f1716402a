import type { EventDetail, Published, Removal } from "@respool/core";

const QUEUE_FATES: Record<Published["queues"][number]["fate"], string> = {
  enter: "Entered",
  overflow: "Found no room in",
  drop: "Found no room in",
  "pass-by": "Passed by",
};

const SUBSCRIBER_FATES: Record<Published["subscribers"][number]["fate"], string> = {
  send: "Sent directly to",
  overflow: "Too much waits for",
  "pass-by": "Deliver-to-one passed by",
};

const ORIGINS = {
  failures: "Failed messages",
  "replay-log": "the replay log",
  overflow: "Overflow",
  sent: "the sent copies",
};

const OVERFLOW_CAUSES: Record<Extract<EventDetail, { event: "overflowed" }>["why"], string> = {
  "queue-full": "the queue was full",
  "failure-retention": "the queue has more failures than it keeps",
  "damaged-body": "its stored body is damaged",
  displaced: "a log replay would not have brought it back",
  "slow-subscriber": "a direct subscriber was too slow",
};

function saying(error: string | null): string {
  return error ? `: ${error}` : ".";
}

function publishedText(detail: Published): string {
  const { topic, size, mode, by, queues, subscribers } = detail;
  const unnamed = detail.queueCount - queues.length + detail.subscriberCount - subscribers.length;
  return [
    `Published to ${topic} by ${by} (${mode}, ${size} ${size === 1 ? "byte" : "bytes"}).`,
    ...queues.map(
      ({ name, fate, connected }) =>
        `${QUEUE_FATES[fate]} the queue ${name}${connected ? "" : ", which nobody is reading"}.`,
    ),
    ...subscribers.map(({ client, fate }) => `${SUBSCRIBER_FATES[fate]} ${client}.`),
    ...(unnamed > 0 ? [`It matched ${unnamed} more.`] : []),
    ...(detail.logged ? ["Kept in the replay log."] : []),
  ].join(" ");
}

function removalText(detail: Removal): string {
  switch (detail.why) {
    case "expired":
      return "Expired, and dropped as the queue's settings say.";
    case "no-room":
      return "Dropped: there was no room for it, in Overflow either.";
    case "retention":
      return "Deleted at the end of its retention.";
    case "withdrawn":
      return "Withdrawn, as its log replay failed.";
    case "purged":
      return `Purged by ${detail.by}.`;
    case "discarded":
      return `Discarded by ${detail.by}.`;
  }
}

export function eventText(detail: EventDetail): string {
  switch (detail.event) {
    case "published":
      return publishedText(detail);
    case "repeated":
      return `Published again by ${detail.by} with the same idempotency key, and not stored twice.`;
    case "refused":
      return `A publish by ${detail.by} to ${detail.topic} was refused: ${detail.error}`;
    case "no-subscriber":
      return `No queue or subscriber takes ${detail.topic}.`;
    case "sent":
      return `Sent to ${detail.to}, attempt ${detail.attempt}.`;
    case "delivered":
      return `Acknowledged at attempt ${detail.attempt}, and left the queue.`;
    case "put-back":
      return "Put back into the queue, with no attempt spent.";
    case "attempt-failed": {
      const next = detail.retryInMs === null ? "" : `, and the next is due in ${detail.retryInMs} ms`;
      return `Attempt ${detail.attempt} failed${next}${saying(detail.error)}`;
    }
    case "failed":
      return `Moved to Failed messages as ${detail.reason}${detail.by ? ` by ${detail.by}` : ""}${saying(detail.error)}`;
    case "replayed":
      return `Sent to the queue from ${ORIGINS[detail.from]} by ${detail.by}.`;
    case "overflowed":
      return `Set aside in Overflow, as ${OVERFLOW_CAUSES[detail.why]}${saying(detail.subscriber ?? null)}`;
    case "edited":
      return `Payload edited by ${detail.by}: the message ${detail.from} goes on as ${detail.to}.`;
    case "brought-back":
      return `Brought back from Overflow to Failed messages by ${detail.by}.`;
    case "taken-back":
      return "Taken back to Failed messages, as its replay was stopped or cancelled.";
    case "removed":
      return removalText(detail);
    case "trimmed":
      return "Trimmed from the replay log.";
    case "output-down":
      return `The output is down: ${detail.error}`;
    case "output-up":
      return "The output answers again.";
    case "connected":
      return `Connected as ${detail.by}: ${detail.client}`;
    case "disconnected":
      return `Disconnected: ${detail.client}`;
    case "action":
      return `${detail.action} by ${detail.by}: ${detail.target}`;
    case "job-ended":
      return `The ${detail.type} job ${detail.jobId} is ${detail.state}, with ${detail.moved} moved${saying(detail.reason)}`;
  }
}
