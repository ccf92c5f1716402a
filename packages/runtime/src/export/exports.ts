import type {
  ExportedFailure,
  ExportedOverflow,
  FailuresExportQuery,
  OverflowExportQuery,
} from "@respool/contracts";
import type { Core, ExportPage, Reach } from "@respool/core";
import type { InWorkspace } from "../workspaces/in-workspace.ts";

/** Each checks and records its request at once. The messages are then read a page at a time, as they are asked for. */
export interface Exports {
  /** Stops once `gone` aborts, as a search may read for long without anything to write. */
  failures(
    query: FailuresExportQuery,
    actor: string,
    gone?: AbortSignal,
  ): Promise<AsyncIterable<ExportedFailure>>;
  cause(
    id: string,
    query: Reach & { through?: string },
    actor: string,
  ): Promise<AsyncIterable<ExportedFailure>>;
  overflow(query: OverflowExportQuery, actor: string): Promise<AsyncIterable<ExportedOverflow>>;
}

async function* itemsOf<Item, Cursor>(
  readPage: (cursor: Cursor) => Promise<ExportPage<Item, Cursor>>,
  first: Cursor,
  gone?: AbortSignal,
): AsyncGenerator<Item> {
  for (let cursor: Cursor | null = first; cursor !== null; ) {
    gone?.throwIfAborted();
    const page: ExportPage<Item, Cursor> = await readPage(cursor);
    yield* page.items;
    cursor = page.next;
  }
}

export function createExports(pages: InWorkspace<Core["exportPages"]>): Exports {
  return {
    failures: async (query, actor, gone) =>
      itemsOf(pages.failures, await pages.startFailures(query, actor), gone),
    cause: async (id, query, actor) => itemsOf(pages.failures, await pages.startCause(id, query, actor)),
    overflow: async (query, actor) => itemsOf(pages.overflow, await pages.startOverflow(query, actor)),
  };
}
