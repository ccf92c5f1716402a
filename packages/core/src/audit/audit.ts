import { type AuditEntry, type AuditQuery, holdsText, type Page, soughtText } from "@respool/contracts";
import { packNumbers, publicId, readCursor, toPage } from "../ids.ts";
import { type At, command } from "../operation.ts";
import { isoTime } from "../time.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import { type AuditedAction, recordAction } from "./record-action.ts";

interface AuditRecord extends Omit<AuditEntry, "id" | "at"> {
  id: number;
  at: number;
}

/** The entries from the time `from` up to, but without, the place `before`. */
interface Span {
  from: number;
  before: Pick<AuditRecord, "at" | "id">;
}

/** A search reads this much at a time, and so many times a request, so that it never holds up delivery. */
const SCAN_ROWS = 1_000;
const SCANS = 10;

function spanOf({ cursor, from, before }: AuditQuery): Span {
  const end = before === undefined ? Number.MAX_SAFE_INTEGER : Date.parse(before);
  const [at = end, id = 0] = readCursor(cursor, 2) ?? [];
  return {
    from: from === undefined ? 0 : Date.parse(from),
    before: at < end ? { at, id } : { at: end, id: 0 },
  };
}

function holds(text: string, part: string | undefined): boolean {
  return part === undefined || holdsText(text, soughtText(part));
}

function matches(record: AuditRecord, { actor, action, target }: AuditQuery): boolean {
  return (
    (action === undefined || `${record.action}.`.startsWith(`${action}.`)) &&
    holds(record.actor, actor) &&
    holds(record.target, target)
  );
}

function placeOf({ at, id }: Span["before"]): number[] {
  return [at, id];
}

function view(record: AuditRecord): AuditEntry {
  return { ...record, id: publicId("audit", record.id), at: isoTime(record.at) };
}

function newestFirst(
  tx: Tx,
  workspaceId: number,
  { from, before }: Span,
  limit: number,
): Promise<AuditRecord[]> {
  return tx.db
    .selectFrom("audit")
    .select(["id", "at", "actor", "action", "target", "count"])
    .where("workspaceId", "=", workspaceId)
    .where("at", ">=", from)
    .where((eb) => eb(eb.refTuple("at", "id"), "<", eb.tuple(before.at, before.id)))
    .orderBy("at", "desc")
    .orderBy("id", "desc")
    .limit(limit)
    .execute();
}

/** A search that has read its share ends the page early, with a cursor to go on from. */
async function list(
  database: CoreDatabase,
  { workspaceId }: At,
  query: AuditQuery,
): Promise<Page<AuditEntry>> {
  const { limit, actor, action, target } = query;
  const rows = (actor ?? action ?? target) === undefined ? limit + 1 : SCAN_ROWS;
  const span = spanOf(query);
  const found: AuditRecord[] = [];
  for (let scan = 0; scan < SCANS; scan++) {
    const records = await database.read((tx) => newestFirst(tx, workspaceId, span, rows));
    found.push(...records.filter((record) => matches(record, query)));
    const last = records[rows - 1];
    if (!last || found.length > limit) return toPage(found, limit, placeOf, view);
    span.before = last;
  }
  return { items: found.map(view), nextCursor: packNumbers(placeOf(span.before)) };
}

export const audit = {
  list,
  /** For an export or a test, which changes nothing else. Any other action is recorded by its own transaction. */
  add: command(
    async (
      tx,
      { workspaceId, now }: At,
      entry: Omit<AuditedAction, "count">,
      actor: string,
    ): Promise<void> => {
      await recordAction(tx, workspaceId, { actor, now }, { ...entry, count: null });
    },
  ),
};
