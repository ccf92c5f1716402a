import type {
  EditRequest,
  EditResult,
  Failure,
  FailureDetail,
  FailuresQuery,
  Page,
} from "@respool/contracts";
import { packNumbers, readCursor, toPage } from "../ids.ts";
import { type At, query } from "../operation.ts";
import { failureDetailView, failureView } from "../parked/parked-view.ts";
import { withMessages } from "../parked/parking-lot.ts";
import { bodyOf, discardSelection, findParked, readBody, replaySelection } from "../parked/selection.ts";
import { subscriptionsOfOne } from "../queues/subscriptions.ts";
import { accepted } from "../refusal.ts";
import { readHeads } from "../spool/stored-messages.ts";
import type { CoreDatabase } from "../tx.ts";
import { editAndReplay, originalOf } from "./edit-failure.ts";
import { FAILED_MESSAGES } from "./failed-messages.ts";
import { cursorIn, failuresIn } from "./read-failures.ts";
import { isMatch, needsScan, scanFailures, searchFilter } from "./search.ts";

export const failures = {
  /** A search that has read its share ends the page early, with a cursor to go on from. */
  async list(
    database: CoreDatabase,
    { workspaceId, now }: At,
    request: FailuresQuery,
  ): Promise<Page<Failure>> {
    const { cursor, limit } = request;
    const filter = accepted(await database.read((tx) => searchFilter(tx, workspaceId, request)));
    const scope = { ...filter, workspaceId };
    const after = readCursor(cursor, 2);
    if (!needsScan(filter)) {
      const found = await database.read(async (tx) =>
        withMessages(tx, await failuresIn(tx, scope, after, limit + 1), readHeads),
      );
      return toPage(
        found,
        limit,
        ({ row }) => cursorIn(scope, row),
        (failed) => failureView(failed, now),
      );
    }
    // Each match is made a view at once, so that no body is kept.
    const items: Failure[] = [];
    const end = await scanFailures(database, scope, after, (failed) => {
      if (!isMatch(filter, failed)) return true;
      if (items.length === limit) return false;
      items.push(failureView(failed, now));
      return true;
    });
    return { items, nextCursor: end && packNumbers(end) };
  },

  get: query(async (tx, { workspaceId, now }: At, id: string): Promise<FailureDetail> => {
    const row = accepted(await findParked(tx, FAILED_MESSAGES, workspaceId, id));
    const failed = {
      row,
      queue: await tx.queues.get(row.queueId),
      message: (await readHeads(tx, [row]))(row),
    };
    const original = await originalOf(tx, row.messageId);
    return failureDetailView(failed, await subscriptionsOfOne(tx, row.queueId), original?.size ?? null, now);
  }),

  body: readBody(FAILED_MESSAGES),

  /** The body as it was published, whether or not it has been edited since. */
  original: query(async (tx, { workspaceId }: At, id: string): Promise<Buffer> => {
    const failure = accepted(await findParked(tx, FAILED_MESSAGES, workspaceId, id));
    return bodyOf(tx, (await originalOf(tx, failure.messageId)) ?? failure);
  }),

  async edit(
    database: CoreDatabase,
    at: At,
    id: string,
    request: EditRequest,
    actor: string,
    maxBodyBytes: number,
  ): Promise<EditResult> {
    const edit = { ...request, id, body: Buffer.from(request.body), maxBodyBytes };
    return accepted(await database.write((tx) => editAndReplay(tx, database.engine, at, edit, actor)));
  },

  replay: replaySelection(FAILED_MESSAGES),
  discard: discardSelection(FAILED_MESSAGES),
};
