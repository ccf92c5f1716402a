import { MB } from "@respool/contracts";
import { packNumbers } from "../ids.ts";
import type { Message } from "../spool/message.ts";
import type { Store } from "../store.ts";
import type { SearchFilter } from "./failure-filter.ts";
import type { FailureWithMessage } from "./failure-record.ts";
import { type FailureScope, failureCursor } from "./failure-store.ts";
import { scanFailures } from "./scan-failures.ts";
import { matches } from "./search-filter.ts";

// One call reads no more than this, so that it answers soon and the caller can stop.
const MOST_ROWS = 20_000;
const MOST_BYTES = 64 * MB;

/** Shows `visit` one call's share of the failures, or fewer if it refuses one. Gives the place to go on from, or null at the end. */
export async function scanStretch(
  store: Store,
  scope: Omit<FailureScope, "limit">,
  visit: (row: FailureWithMessage<Message>) => boolean,
): Promise<number[] | null> {
  let rows = 0;
  let bytes = 0;
  let passed: number[] = [];
  for await (const row of scanFailures(store, scope, 2 * MB)) {
    if (rows === MOST_ROWS || bytes > MOST_BYTES || !visit(row)) return passed;
    passed = failureCursor(scope, row);
    rows += 1;
    bytes += row.message.size;
  }
  return null;
}

/** Hands each match to `view` at once, so that no body is kept. */
export async function searchFailures<Item>(
  store: Store,
  scope: FailureScope,
  filter: SearchFilter,
  view: (row: FailureWithMessage<Message>) => Item,
): Promise<{ items: Item[]; nextCursor: string | null }> {
  const items: Item[] = [];
  const after = await scanStretch(store, scope, (row) => {
    if (!matches(filter, row)) return true;
    if (items.length === scope.limit) return false;
    items.push(view(row));
    return true;
  });
  return { items, nextCursor: after && packNumbers(after) };
}
