import { type Cause, causeSize, type Kind, type Reason } from "@respool/contracts";
import { counted } from "../../ui/figures.ts";

export const KIND_WORDS: Record<Kind, string> = {
  "fix-first": "Fix first, then replay",
  "can-replay": "Can replay now",
  "needs-acknowledgement": "Needs acknowledgement",
};

interface ReasonWords {
  /** Completes "251 messages …". */
  happened: (cause: Pick<Cause, "queue" | "output">) => string;
  advice: string;
}

export const REASON_WORDS: Record<Reason, ReasonWords> = {
  refused: {
    happened: ({ output }) => `refused by ${output}`,
    advice:
      "Sent unchanged, these will be refused again. Mend what the destination objects to, then test with one.",
  },
  "too-large": {
    happened: ({ output }) => `too large for ${output}`,
    advice:
      "The destination takes nothing of this size. Raise its limit, or that of a proxy in front of it, then test with one.",
  },
  "permission-lost": {
    happened: ({ output }) => `denied access by ${output}`,
    advice:
      "The destination no longer accepts the output’s credentials. Renew them in its headers, or restore its rights, then test with one.",
  },
  skipped: {
    happened: ({ queue }) => `skipped in ${queue}`,
    advice:
      "A person skipped these because they held the queue back. Mend what kept them from being delivered, then test with one. They will arrive out of order.",
  },
  "retries-exhausted": {
    happened: ({ output }) => `ran out of attempts at ${output}`,
    advice:
      "Every attempt met a fault that may have passed. Test with one to see whether the destination has recovered, then replay the rest.",
  },
  "gave-up-waiting": {
    happened: ({ output }) => `gave up waiting for ${output}`,
    advice:
      "The output was down for longer than the queue waits. Once the destination is back, test with one, then replay the rest.",
  },
  moved: {
    happened: ({ queue }) => `moved here from ${queue}`,
    advice: "A person set these aside. Replay them when they should be delivered, or discard them.",
  },
  stale: {
    happened: ({ queue }) => `went stale in ${queue}`,
    advice:
      "These waited longer than the queue’s freshness allows, and a late command can do harm. Discard them, unless you know that they are still right to carry out.",
  },
  expired: {
    happened: ({ queue }) => `expired in ${queue}`,
    advice:
      "Their time to live ran out before they were delivered. Discard them, unless they are still of use. If it keeps happening, look for a slow or missing consumer.",
  },
};

/** For dead letters of another broker, where the advice about our own queues and outputs would mislead. */
const SOURCE_ADVICE: Record<Kind, string> = {
  "fix-first":
    "A consumer in the other broker turned these down. Mend what it objects to, then test with one.",
  "can-replay": "The other broker gave up on these. Once their queue is being read again, test with one.",
  "needs-acknowledgement": REASON_WORDS.expired.advice,
};

const MIXED_ADVICE =
  "This queue has too many different errors to keep apart, so unrelated ones share this group. Open the messages below, and replay or discard them by selection.";

export function adviceFor({ mixed, source, kind, reason }: Cause): string {
  if (mixed) return MIXED_ADVICE;
  return source === null ? REASON_WORDS[reason].advice : SOURCE_ADVICE[kind];
}

function withoutMarks(template: string): string {
  return template.replace(/‹([a-z]+)›/g, "$1");
}

/** What a screen reader says for a bar: count, error, output and kind. */
export function spokenCause(cause: Cause): string {
  const path =
    cause.output === cause.queue ? `Queue ${cause.queue}` : `From ${cause.queue} to ${cause.output}`;
  return `${counted(causeSize(cause), "message")}: ${withoutMarks(cause.template)}. ${path}. ${KIND_WORDS[cause.kind]}${cause.cameBackAt && causeSize(cause) > 0 ? ". Came back" : ""}`;
}
