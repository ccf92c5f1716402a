import { type AuditEntry, type AuditQuery, holdsText, type Page, soughtText } from "@respool/contracts";
import type { AuditRecord, AuditSpan } from "@respool/core";
import { isoTime, packNumbers, publicId, readCursor, toPage } from "@respool/core";
import type { WorkspaceContext } from "../workspaces/workspace.ts";

/** A search reads this much at a time, and so many times a request, so that it never holds up delivery. */
const SCAN_ROWS = 1_000;
const SCANS = 10;

function spanOf({ cursor, from, before }: AuditQuery): AuditSpan {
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

function placeOf({ at, id }: AuditSpan["before"]): number[] {
  return [at, id];
}

function view(record: AuditRecord): AuditEntry {
  return { ...record, id: publicId("audit", record.id), at: isoTime(record.at) };
}

export class AuditTrail {
  readonly #context: WorkspaceContext;

  constructor(context: WorkspaceContext) {
    this.#context = context;
  }

  /** A search that has read its share ends the page early, with a cursor to go on from. */
  async list(query: AuditQuery): Promise<Page<AuditEntry>> {
    const { store, workspaceId } = this.#context;
    const { limit, actor, action, target } = query;
    const rows = (actor ?? action ?? target) === undefined ? limit + 1 : SCAN_ROWS;
    const span = spanOf(query);
    const found: AuditRecord[] = [];
    for (let scan = 0; scan < SCANS; scan++) {
      const records = await store.audit.list(workspaceId, span, rows);
      found.push(...records.filter((record) => matches(record, query)));
      const last = records[rows - 1];
      if (!last || found.length > limit) return toPage(found, limit, placeOf, view);
      span.before = last;
    }
    return { items: found.map(view), nextCursor: packNumbers(placeOf(span.before)) };
  }
}
