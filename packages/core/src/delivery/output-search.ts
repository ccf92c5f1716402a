import { ENTRY_STATE } from "@respool/store";
import { liveMessagesWait, type QueueRecord } from "../queues/queue-record.ts";
import type { Tx } from "../tx.ts";
import type { LastDelivered, OutputHealth, Search, Sent } from "./delivery-state.ts";
import { type Entry, isReplayed, REPLAY_OFFSET } from "./entry.ts";
import type { OutputSettings } from "./output.ts";
import { entriesWithIds, firstEntries } from "./queue-entries.ts";

// Bad answers in a row mean an outage, or bad messages at the front of the queue. Only other messages can tell which.

/** Fewer bad answers in a row are too common to disturb the order for. */
const LEAST_BEFORE_SEARCH = 8;

export const NEW_SEARCH: Search = { picks: 0, newestMark: 0, foundAt: null, frontIds: [], isFrontNext: true };

export function mayOvertake({ config }: QueueRecord): boolean {
  return !config.inOrder && config.partitions === 0;
}

export function needsSearch({ down, badAnswers }: OutputHealth, { downAfter }: OutputSettings): boolean {
  return down !== null || badAnswers >= Math.max(downAfter / 2, LEAST_BEFORE_SEARCH);
}

export function isSentBefore(one: Sent, other: Sent): boolean {
  return one.sentAt < other.sentAt || (one.sentAt === other.sentAt && one.position < other.position);
}

/** The destination has taken a message from behind this one, so a bad answer to this one is its own fault. */
export function isOvertaken(entry: Entry, last: LastDelivered | undefined): boolean {
  // A replayed message is ahead of all others, but was not there when they were delivered.
  return last !== undefined && entry.position < last.position && entry.mark <= last.mark;
}

/**
 * A search ends when the front is delivered too, and the last of its picks then says nothing about the messages that it
 * passed over. Were they counted as overtaken, an outage that returns would fail them all.
 */
export function isPastSearch({ search, lastDelivered }: OutputHealth, entry: Entry, sentAt: number): boolean {
  if (search || !lastDelivered) return false;
  return entry.attempts === 0 && sentAt > lastDelivered.sentAt && isOvertaken(entry, lastDelivered);
}

export function lastDeliveredAfter(
  last: LastDelivered | undefined,
  { position, mark }: Entry,
  sentAt: number,
): LastDelivered {
  const next = { position, mark, sentAt };
  return last && isSentBefore(next, last) ? last : next;
}

/** One that is delivered at a later try shows that the destination has recovered, and nothing about other messages. */
export function isFirstTry(entry: Entry): boolean {
  return entry.attempts === 0 && (entry.lease === 1 || isReplayed(entry));
}

/** How far along the queue pick number 1, 2, 3… lies: 1/2, 1/4, 3/4, 1/8, 5/8… */
function fractionOfPick(pick: number): number {
  return pick === 0 ? 0 : ((pick % 2) + fractionOfPick(Math.floor(pick / 2))) / 2;
}

/** Each is a query, in a commit that others wait for. */
const MOST_PICKS = 16;

function readyFrom(tx: Tx, queue: QueueRecord, position: number, limit: number): Promise<Entry[]> {
  return firstEntries(tx, queue.id, [ENTRY_STATE.ready], limit, [position, 0]);
}

/** The nearest first. */
function readyBefore(tx: Tx, queue: QueueRecord, position: number, limit: number): Promise<Entry[]> {
  return tx.db
    .selectFrom("entries")
    .selectAll()
    .where("queueId", "=", queue.id)
    .where("state", "=", ENTRY_STATE.ready)
    .where("position", "<", position)
    .orderBy("position", "desc")
    .limit(limit)
    .execute();
}

function distinct(entries: readonly Entry[]): Entry[] {
  return [...new Map(entries.map((entry) => [entry.id, entry])).values()];
}

async function fromAllOver(tx: Tx, queue: QueueRecord, search: Search, max: number): Promise<Entry[]> {
  const { down } = queue.health;
  if (down && (down.urgent || down.probes === 0)) return [];
  const [newest] = await readyBefore(tx, queue, liveMessagesWait(queue) ? 0 : Number.MAX_SAFE_INTEGER, 1);
  if (!newest) return [];
  // While messages keep arriving, every third probe is still left for the older ones.
  const isNew = newest.mark > search.newestMark && !(down && down.probes % 3 === 0);
  if (down && !isNew && down.probes % 4 === 0) return [];

  const picked = isNew ? [newest] : [];
  const [oldest = newest] = await readyFrom(tx, queue, isReplayed(newest) ? REPLAY_OFFSET : 0, 1);
  let { picks } = search;
  for (let left = Math.min(max, MOST_PICKS) - picked.length; left > 0; left -= 1) {
    picks += 1;
    const along = Math.round((newest.position - oldest.position) * fractionOfPick(picks));
    picked.push(...(await readyFrom(tx, queue, oldest.position + along, 1)));
  }
  const newestMark = isNew ? newest.mark : search.newestMark;
  queue.health = { ...queue.health, search: { ...search, picks, newestMark } };
  return distinct(picked);
}

/** The front gets at most half of the sends, or bad messages that are slow to fail would soon hold them all. */
async function neighboursAndFront(
  tx: Tx,
  queue: QueueRecord,
  search: Search & { foundAt: number },
  max: number,
): Promise<Entry[]> {
  const stillOut = [...(await entriesWithIds(tx, search.frontIds)).values()].filter(
    ({ state }) => state === ENTRY_STATE.inFlight,
  );
  const room = Math.ceil((queue.config.output?.concurrency ?? 0) / 2) - stillOut.length;
  const share = Math.min(room, (search.isFrontNext ? Math.ceil : Math.floor)(max / 2));
  const front = await readyFrom(tx, queue, REPLAY_OFFSET, Math.max(share, 0));
  const distance = ({ position }: Entry): number => Math.abs(position - search.foundAt);
  const neighbours = [
    ...(await readyFrom(tx, queue, search.foundAt, max)),
    ...(await readyBefore(tx, queue, search.foundAt, max)),
  ].sort((a, b) => distance(a) - distance(b));
  const next = distinct([...front, ...neighbours]).filter(
    (entry) => isReplayed(entry) || !liveMessagesWait(queue),
  );
  // A change of the queue wakes its delivery task, which would claim again without end.
  if (next.length === 0) return [];
  const frontIds = [...stillOut, ...front].map(({ id }) => id);
  queue.health = { ...queue.health, search: { ...search, frontIds, isFrontNext: !search.isFrontNext } };
  return next;
}

/** What goes next while an output looks for messages that its destination takes. With none, the usual order holds. */
export function searchedEntries(tx: Tx, queue: QueueRecord, search: Search, max: number): Promise<Entry[]> {
  const { foundAt } = search;
  return foundAt === null
    ? fromAllOver(tx, queue, search, max)
    : neighboursAndFront(tx, queue, { ...search, foundAt }, max);
}
