import { type FailureFilter, MB, publicMessageId, type Refusal, soughtText } from "@respool/contracts";
import { valuesIn } from "@respool/grouping";
import { publicId, storedId } from "../ids.ts";
import { type WithMessage, withBodies } from "../parked/parking-lot.ts";
import { invalid } from "../refusal.ts";
import type { CheckedMessage } from "../spool/message.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import type { FailureRecord, SearchFilter } from "./failure-record.ts";
import { causeIn, cursorIn, type FailureScope, failuresIn } from "./read-failures.ts";
import { bodyText, shows } from "./shown-text.ts";

const ROWS_PER_READ = 250;
const BYTES_PER_READ = 2 * MB;
// One call reads no more than this, so that it answers soon and the caller can stop.
const MOST_ROWS = 20_000;
const MOST_BYTES = 64 * MB;

type Whole = WithMessage<FailureRecord, CheckedMessage>;

export async function searchFilter(
  tx: Tx,
  workspaceId: number,
  { cause, queue, q, value, from, before, includeOverflow }: FailureFilter,
): Promise<SearchFilter | Refusal> {
  if (from && before && Date.parse(before) <= Date.parse(from))
    return invalid("before", "must be later than from");
  const causeId = cause === undefined ? null : storedId("cause", cause);
  let byValue: SearchFilter["value"] = null;
  if (value !== undefined) {
    if (causeId === null) return invalid("value", "needs a cause");
    byValue = { text: value, template: (await causeIn(tx, workspaceId, causeId))?.template ?? "" };
  }
  return {
    causeId,
    ...(includeOverflow && { includeOverflow }),
    value: byValue,
    queue: queue ?? null,
    text: soughtText(q ?? ""),
    asShown: true,
    from: from === undefined ? null : Date.parse(from),
    before: before === undefined ? null : Date.parse(before),
  };
}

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

function contains({ row, message }: Whole, { text: sought, asShown }: SearchFilter): boolean {
  const ids = [publicId("failure", row.id), publicMessageId(message)];
  const texts = [...ids, message.topic, row.error ?? "", ...message.headers.flat()];
  if (!asShown)
    return [...texts, message.body.toString()].some((text) => text.toLowerCase().includes(sought));
  return texts.some((text) => shows(text, sought)) || shows(bodyText(message), sought);
}

export function isMatch(filter: SearchFilter, failed: Whole): boolean {
  const { value } = filter;
  return (
    mayMatch(filter, failed.row, failed.queue.name) &&
    (value === null || valuesIn(failed.row.error, value.template).includes(value.text)) &&
    (filter.text === "" || contains(failed, filter))
  );
}

/**
 * Shows `visit` one call's share of the failures with their bodies, or fewer if it refuses one. Gives the place to go
 * on from, or null at the end.
 */
export async function scanFailures(
  database: CoreDatabase,
  scope: FailureScope,
  from: number[] | null,
  visit: (failed: Whole) => boolean,
): Promise<number[] | null> {
  let after = from;
  let rows = 0;
  let bytes = 0;
  for (;;) {
    const next = await database.readNextTurn(async (tx) =>
      withBodies(tx, await failuresIn(tx, scope, after, ROWS_PER_READ), BYTES_PER_READ),
    );
    if (next.length === 0) return null;
    for (const failed of next) {
      if (rows === MOST_ROWS || bytes > MOST_BYTES || !visit(failed)) return after;
      after = cursorIn(scope, failed.row);
      rows += 1;
      bytes += failed.message.size;
    }
  }
}
