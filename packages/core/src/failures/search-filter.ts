import { publicMessageId } from "@respool/contracts";
import { valuesIn } from "@respool/grouping";
import { publicId } from "../ids.ts";
import type { Message } from "../spool/message.ts";
import type { SearchFilter } from "./failure-filter.ts";
import type { FailureRecord, FailureWithMessage } from "./failure-record.ts";
import { bodyText, shows } from "./shown-text.ts";

/** No index answers it: each failure of the cause, queue or workspace has to be looked at. */
export function needsScan({ text, value, from, before }: SearchFilter): boolean {
  return text !== "" || value !== null || from !== null || before !== null;
}

/** Cause, queue and time: what is quickly told, without reading the message. */
export function mayMatch(filter: SearchFilter, failure: FailureRecord, queue: string): boolean {
  return (
    (filter.causeId === null || filter.causeId === failure.causeId) &&
    (filter.queue === null || filter.queue === queue) &&
    failure.failedAt >= (filter.from ?? -Infinity) &&
    failure.failedAt < (filter.before ?? Infinity)
  );
}

function contains(
  { failure, message }: FailureWithMessage<Message>,
  { text: sought, asShown }: SearchFilter,
): boolean {
  const ids = [publicId("failure", failure.id), publicMessageId(message)];
  const texts = [...ids, message.topic, failure.error ?? "", ...message.headers.flat()];
  if (!asShown)
    return [...texts, message.body.toString()].some((text) => text.toLowerCase().includes(sought));
  return texts.some((text) => shows(text, sought)) || shows(bodyText(message), sought);
}

export function matches(filter: SearchFilter, row: FailureWithMessage<Message>): boolean {
  const { value } = filter;
  return (
    mayMatch(filter, row.failure, row.queue.name) &&
    (value === null || valuesIn(row.failure.error, value.template).includes(value.text)) &&
    (filter.text === "" || contains(row, filter))
  );
}
