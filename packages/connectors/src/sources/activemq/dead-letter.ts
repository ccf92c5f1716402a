import { createHash } from "node:crypto";
import { type DeadLetter, type HeaderPairs, REPLAY_HEADER } from "@respool/core";
import {
  applicationDetails,
  type FailureDetails,
  mergeDetails,
  type NamedHeaders,
  type Origin,
} from "../failure-details.ts";
import { checksum, readMark } from "../replay-note.ts";
import type { Frame } from "./frame.ts";

/** These describe one delivery, and not the message. */
const OF_THE_DELIVERY = new Set(["ack", "subscription", "redelivered", "destination", "JMSXDeliveryCount"]);
const NOT_SHOWN = new Set(["content-type", "content-length", REPLAY_HEADER]);

function destinationNamed(text: string): Origin {
  const queue = /^(?:\/queue\/|queue:\/\/)(.+)/s.exec(text)?.[1];
  if (queue) return { queue };
  return /^(\/(remote-)?(temp-)?(topic|queue)\/|(temp-)?(topic|queue):\/\/)/.test(text)
    ? { route: text }
    : { queue: text };
}

function causeIn(cause: string): Omit<FailureDetails, "origin"> {
  const text = cause.replace(/^java\.lang\.Throwable: ?/, "");
  if (text.startsWith("Message Expired")) return { reason: "expired", error: "Expired in the queue" };
  if (!/^\w+\[\d+\]( to \S+)? exceeds redelivery policy limit/.test(text))
    return { reason: "refused", error: text || "Rejected by a consumer" };
  // Between the two stand 300 characters of the policy's settings.
  const thrown = /, cause:(.+)/s.exec(text)?.[1] ?? "null";
  return { reason: "retries-exhausted", error: thrown === "null" ? "Reached the redelivery limit" : thrown };
}

export function failureDetailsIn(headers: HeaderPairs, named: NamedHeaders): FailureDetails {
  const byName = new Map(headers);
  const cause = byName.get("dlqDeliveryFailureCause");
  const destination = byName.get("original-destination");
  const byBroker =
    cause || destination
      ? { ...causeIn(cause ?? ""), origin: destination ? destinationNamed(destination) : null }
      : null;
  const written = applicationDetails(byName, named, destinationNamed);
  // A replay leaves out the broker's note. So this one is new, and the error in the headers is the one it was sent with.
  if (byBroker?.origin && readMark(byName.get(REPLAY_HEADER)).note.error === checksum(written.error))
    return byBroker;
  return mergeDetails(written, byBroker);
}

/** The copies of one message in several queues share its id, so all that it holds counts. */
export function identityOf({ headers, body }: Frame): string {
  const lasting = headers.filter(([name]) => !OF_THE_DELIVERY.has(name)).toSorted();
  return createHash("sha256").update(JSON.stringify(lasting)).update(body).digest("base64url");
}

export function readDeadLetter(frame: Frame, named: NamedHeaders): Omit<DeadLetter, "acknowledge"> {
  const lasting = frame.headers.filter(([name]) => !OF_THE_DELIVERY.has(name));
  const texts = lasting.map(
    ([name, value]) => [name.replaceAll("\0", "\ufffd"), value.replaceAll("\0", "\ufffd")] as const,
  );
  const byName = new Map(texts);
  return {
    body: frame.body,
    contentType: byName.get("content-type") || null,
    headers: texts.filter(([name]) => !NOT_SHOWN.has(name)),
    native: JSON.stringify(lasting),
    ...failureDetailsIn(texts, named),
    replayMark: readMark(byName.get(REPLAY_HEADER)).mark,
    identity: identityOf(frame),
    // Every node sees it until it is removed.
    mayBeRepeat: true,
  };
}
