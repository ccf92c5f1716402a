import type { DeadLetter, SourceSettings } from "@respool/core";

export type Origin = DeadLetter["origin"];
/** Where a dead letter came from and why. */
export type FailureDetails = Pick<DeadLetter, "origin" | "reason" | "error">;
export type NamedHeaders = Pick<SourceSettings, "errorHeader" | "originHeader">;
type Header = (name: string | null) => string | null;

const queueNamed = (queue: string | null | undefined): Origin => (queue ? { queue } : null);

function thrown(...parts: (string | null)[]): string | null {
  return parts.filter(Boolean).join(": ") || null;
}

/** The message is often a wrapper's, and the same for failures that only their causes tell apart. */
function springError(message: string | null, trace: string | null): string | null {
  if (message === null) return trace;
  const causes = trace?.match(/^Caused by: .*/gm) ?? [];
  return [message, ...causes.filter((cause) => !message.includes(cause))].join("\n");
}

function spring(header: Header): Omit<FailureDetails, "reason"> {
  const exchange = header("x-original-exchange");
  const key = header("x-original-routingKey");
  return {
    error: springError(header("x-exception-message"), header("x-exception-stacktrace")?.trim() ?? null),
    origin: exchange ? { route: key ? `${exchange}/${key}` : exchange } : queueNamed(key),
  };
}

function lastSegment(address: string): string {
  const segment = (URL.parse(address)?.pathname ?? address).split("/").at(-1) ?? "";
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

function massTransit(header: Header): Omit<FailureDetails, "reason"> {
  return {
    error: thrown(header("MT-Fault-ExceptionType"), header("MT-Fault-Message")),
    origin: queueNamed(lastSegment(header("MT-Fault-InputAddress") ?? "")),
  };
}

function nServiceBus(header: Header): Omit<FailureDetails, "reason"> {
  return {
    error: thrown(
      header("NServiceBus.ExceptionInfo.ExceptionType"),
      header("NServiceBus.ExceptionInfo.Message"),
    ),
    origin: queueNamed(header("NServiceBus.FailedQ")?.replace(/@[^@]*$/, "")),
  };
}

/** Symfony's own serializer keeps its stamps in the body, and only that for JSON in headers. */
function symfony(header: Header): Omit<FailureDetails, "reason"> {
  const stamps = header("X-Message-Stamp-Symfony\\Component\\Messenger\\Stamp\\ErrorDetailsStamp");
  try {
    const { exceptionClass, exceptionMessage } = JSON.parse(stamps ?? "[]").at(-1) ?? {};
    return { error: thrown(exceptionClass, exceptionMessage), origin: null };
  } catch {
    return { error: null, origin: null };
  }
}

/** What the application wrote down: the headers that the user named come first, then a framework's. */
export function applicationDetails(
  headers: ReadonlyMap<string, string>,
  named: NamedHeaders,
  originNamed: (text: string) => Origin = queueNamed,
): Omit<FailureDetails, "reason"> {
  const header: Header = (name) => {
    const text = name === null ? undefined : headers.get(name);
    return text?.trim() ? text : null;
  };
  const namedOrigin = header(named.originHeader);
  const writers = [
    { error: header(named.errorHeader), origin: namedOrigin === null ? null : originNamed(namedOrigin) },
    ...[spring, massTransit, nServiceBus, symfony].map((read) => read(header)),
  ];
  return {
    error: writers.find((writer) => writer.error)?.error ?? null,
    origin: writers.find((writer) => writer.origin)?.origin ?? null,
  };
}

/**
 * Whoever wrote down an error and an origin has republished the message, and what the broker noted is then about an
 * earlier death, often in a delay queue.
 */
export function mergeDetails(
  { error, origin }: Omit<FailureDetails, "reason">,
  byBroker: FailureDetails | null,
): FailureDetails {
  if (error && origin) return { error, origin, reason: "refused" };
  return {
    error: error ?? byBroker?.error ?? null,
    origin: origin ?? byBroker?.origin ?? null,
    reason: byBroker?.reason ?? "refused",
  };
}
