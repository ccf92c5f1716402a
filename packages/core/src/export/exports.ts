import {
  type ExportedFailure,
  type ExportedOverflow,
  type FailuresExportQuery,
  MB,
  type OverflowExportQuery,
  Refusal,
} from "@respool/contracts";
import { filterWords, recordAction } from "../audit/record-action.ts";
import { readThrough } from "../failures/cause-view.ts";
import { auditTarget, type Reach, type SearchFilter } from "../failures/failure-record.ts";
import { cursorIn, failuresIn, findCause } from "../failures/read-failures.ts";
import { isMatch, searchFilter } from "../failures/search.ts";
import { type At, command } from "../operation.ts";
import {
  groupsIn,
  overflowBetween,
  readOverflowThrough,
  scopeOf,
  sumOfGroups,
} from "../overflow/overflow-lot.ts";
import type { OverflowScope } from "../overflow/overflow-record.ts";
import { exportedFailure, exportedOverflow } from "../parked/parked-view.ts";
import { withBodies } from "../parked/parking-lot.ts";
import type { CoreDatabase, Tx } from "../tx.ts";

const ROWS_PER_PAGE = 250;
const BYTES_PER_PAGE = 4 * MB;

/** What an export covers, up to the mark `through`, and how far it has come. */
interface FailuresCursor {
  filter: SearchFilter;
  through: number;
  after: number[] | null;
}

interface OverflowCursor {
  scope: OverflowScope;
  through: number;
  after: number;
}

/** A page may be empty although more follow. */
export interface ExportPage<Item, Cursor> {
  items: Item[];
  next: Cursor | null;
}

async function startFailures(
  tx: Tx,
  { workspaceId, now }: At,
  request: FailuresExportQuery,
  actor: string,
): Promise<FailuresCursor | Refusal> {
  const filter = await searchFilter(tx, workspaceId, request);
  if (filter instanceof Refusal) return filter;
  const cause = request.cause === undefined ? null : await findCause(tx, workspaceId, request.cause);
  if (cause instanceof Refusal) return cause;
  const target = filterWords({ ...request, includeOverflow: undefined }) || "All failures";
  await recordAction(tx, workspaceId, { actor, now }, { action: "failures.export", target, count: null });
  // A cause is read oldest first, so one that grows would never end.
  return { filter, through: cause?.lastMark ?? Infinity, after: null };
}

async function startCause(
  tx: Tx,
  { workspaceId, now }: At,
  id: string,
  request: Reach & { through?: string },
  actor: string,
): Promise<FailuresCursor | Refusal> {
  const cause = await findCause(tx, workspaceId, id);
  if (cause instanceof Refusal) return cause;
  const seen = readThrough(cause, request.through);
  if (seen instanceof Refusal) return seen;
  const filter = await searchFilter(tx, workspaceId, {
    cause: id,
    includeOverflow: request.includeOverflow,
  });
  if (filter instanceof Refusal) return filter;
  const target = auditTarget(cause);
  await recordAction(tx, workspaceId, { actor, now }, { action: "failures.export", target, count: null });
  return { filter, through: seen.mark, after: null };
}

async function startOverflow(
  tx: Tx,
  { workspaceId, now }: At,
  { through, ...filter }: OverflowExportQuery,
  actor: string,
): Promise<OverflowCursor | Refusal> {
  const scope = await scopeOf(tx, workspaceId, filter);
  const seen =
    through === undefined
      ? sumOfGroups(await groupsIn(tx, scope))
      : readOverflowThrough(workspaceId, filter, through);
  if (seen instanceof Refusal) return seen;
  const target = filterWords(filter) || "All of Overflow";
  await recordAction(tx, workspaceId, { actor, now }, { action: "overflow.export", target, count: null });
  return { scope, through: seen.mark, after: 0 };
}

async function failuresPage(
  tx: Tx,
  { workspaceId, now }: At,
  cursor: FailuresCursor,
): Promise<ExportPage<ExportedFailure, FailuresCursor>> {
  const { filter, through, after } = cursor;
  const rows = await failuresIn(tx, { ...filter, workspaceId }, after, ROWS_PER_PAGE);
  const read = await withBodies(tx, rows, BYTES_PER_PAGE);
  const found = read.filter((one) => one.row.mark <= through && isMatch(filter, one));
  const last = read.at(-1);
  return {
    items: found.map((one) => exportedFailure(one, now)),
    next: last ? { ...cursor, after: cursorIn(filter, last.row) } : null,
  };
}

async function overflowPage(
  tx: Tx,
  { now }: At,
  cursor: OverflowCursor,
): Promise<ExportPage<ExportedOverflow, OverflowCursor>> {
  const rows = await overflowBetween(tx, cursor.scope, { ...cursor, limit: ROWS_PER_PAGE });
  const read = await withBodies(tx, rows, BYTES_PER_PAGE);
  const last = read.at(-1);
  return {
    items: read.map((one) => exportedOverflow(one, now)),
    next: last ? { ...cursor, after: last.row.mark } : null,
  };
}

/** Each start checks and records a request, and gives the cursor of its first page. */
export const exportPages = {
  startFailures: command(startFailures),
  startCause: command(startCause),
  startOverflow: command(startOverflow),
  failures: (database: CoreDatabase, at: At, cursor: FailuresCursor) =>
    database.readNextTurn((tx) => failuresPage(tx, at, cursor)),
  overflow: (database: CoreDatabase, at: At, cursor: OverflowCursor) =>
    database.readNextTurn((tx) => overflowPage(tx, at, cursor)),
};
