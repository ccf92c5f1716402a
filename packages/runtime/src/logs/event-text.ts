import type { Fact, Published, Removal } from "@respool/core";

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

const OVERFLOW_CAUSES: Record<Extract<Fact, { event: "overflowed" }>["why"], string> = {
  "queue-full": "the queue was full",
  "failure-retention": "the queue has more failures than it keeps",
  "damaged-body": "its stored body is damaged",
  displaced: "a log replay would not have brought it back",
  "slow-subscriber": "a direct subscriber was too slow",
};

function saying(error: string | null): string {
  return error ? `: ${error}` : ".";
}

function publishedText(fact: Published): string {
  const { topic, size, mode, by, queues, subscribers } = fact;
  const unnamed = fact.queueCount - queues.length + fact.subscriberCount - subscribers.length;
  return [
    `Published to ${topic} by ${by} (${mode}, ${size} ${size === 1 ? "byte" : "bytes"}).`,
    ...queues.map(
      ({ name, fate, connected }) =>
        `${QUEUE_FATES[fate]} the queue ${name}${connected ? "" : ", which nobody is reading"}.`,
    ),
    ...subscribers.map(({ client, fate }) => `${SUBSCRIBER_FATES[fate]} ${client}.`),
    ...(unnamed > 0 ? [`It matched ${unnamed} more.`] : []),
    ...(fact.logged ? ["Kept in the replay log."] : []),
  ].join(" ");
}

function removalText(fact: Removal): string {
  switch (fact.why) {
    case "expired":
      return "Expired, and dropped as the queue's settings say.";
    case "no-room":
      return "Dropped: there was no room for it, in Overflow either.";
    case "retention":
      return "Deleted at the end of its retention.";
    case "withdrawn":
      return "Withdrawn, as its log replay failed.";
    case "purged":
      return `Purged by ${fact.by}.`;
    case "discarded":
      return `Discarded by ${fact.by}.`;
  }
}

export function eventText(fact: Fact): string {
  switch (fact.event) {
    case "published":
      return publishedText(fact);
    case "repeated":
      return `Published again by ${fact.by} with the same idempotency key, and not stored twice.`;
    case "refused":
      return `A publish by ${fact.by} to ${fact.topic} was refused: ${fact.error}`;
    case "no-subscriber":
      return `No queue or subscriber takes ${fact.topic}.`;
    case "sent":
      return `Sent to ${fact.to}, attempt ${fact.attempt}.`;
    case "delivered":
      return `Acknowledged at attempt ${fact.attempt}, and left the queue.`;
    case "put-back":
      return "Put back into the queue, with no attempt spent.";
    case "attempt-failed": {
      const next = fact.retryInMs === null ? "" : `, and the next is due in ${fact.retryInMs} ms`;
      return `Attempt ${fact.attempt} failed${next}${saying(fact.error)}`;
    }
    case "failed":
      return `Moved to Failed messages as ${fact.reason}${fact.by ? ` by ${fact.by}` : ""}${saying(fact.error)}`;
    case "replayed":
      return `Sent to the queue from ${ORIGINS[fact.from]} by ${fact.by}.`;
    case "overflowed":
      return `Set aside in Overflow, as ${OVERFLOW_CAUSES[fact.why]}${saying(fact.subscriber ?? null)}`;
    case "edited":
      return `Payload edited by ${fact.by}: the message ${fact.from} goes on as ${fact.to}.`;
    case "brought-back":
      return `Brought back from Overflow to Failed messages by ${fact.by}.`;
    case "taken-back":
      return "Taken back to Failed messages, as its replay was stopped or cancelled.";
    case "removed":
      return removalText(fact);
    case "trimmed":
      return "Trimmed from the replay log.";
    case "output-down":
      return `The output is down: ${fact.error}`;
    case "output-up":
      return "The output answers again.";
    case "connected":
      return `Connected as ${fact.by}: ${fact.client}`;
    case "disconnected":
      return `Disconnected: ${fact.client}`;
    case "action":
      return `${fact.action} by ${fact.by}: ${fact.target}`;
    case "job-ended":
      return `The ${fact.type} job ${fact.jobId} is ${fact.state}, with ${fact.moved} moved${saying(fact.reason)}`;
  }
}
