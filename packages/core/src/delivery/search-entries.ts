import { ENTRY_STATE } from "@respool/store";
import { liveMessagesWait, type QueueRecord } from "../queues/queue-record.ts";
import type { Tx } from "../tx.ts";
import type { Search } from "./delivery-state.ts";
import { type Entry, isReplayed, REPLAY_OFFSET } from "./entry.ts";
import { entriesWithIds, firstEntries } from "./first-entries.ts";
import { fractionOfPick } from "./output-search.ts";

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
