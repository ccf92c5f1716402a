import type { z } from "zod";
import { pacedReplay } from "./cause.ts";
import { failure, failuresQuery } from "./failure.ts";
import { count, id, pageOf } from "./fields.ts";

const filter = failuresQuery.pick({
  cause: true,
  queue: true,
  q: true,
  value: true,
  from: true,
  before: true,
  includeOverflow: true,
});
export type FailureFilter = z.infer<typeof filter>;

export const failureSearchQuery = filter.extend({
  cursor: id.optional(),
  limit: failuresQuery.shape.limit.describe(
    "How many matches to list, over all calls. The rest are counted.",
  ),
});
export type FailureSearchQuery = z.infer<typeof failureSearchQuery>;

export const failureSearch = pageOf(failure).extend({
  looked: count.describe("How many failures the search has looked at, over all calls."),
  total: count.describe("How many failures the cause, queue or workspace has now."),
  matched: count.describe("Over all calls."),
  stale: count.describe("Of `matched`: a replay needs `deliverStale`."),
  queueGone: count.describe("Of `matched`: a replay needs `toQueue`."),
  listCursor: id
    .nullable()
    .describe("Where `GET /failures` goes on, once there are more than `limit` matches."),
  through: id.nullable().describe("Stands for what the search found. Null until it has finished."),
});
export type FailureSearch = z.infer<typeof failureSearch>;

const found = filter.extend({ through: id.describe("That of a finished search with the same filter.") });

export const matchesReplayRequest = found.extend(pacedReplay.shape);
export type MatchesReplayRequest = z.infer<typeof matchesReplayRequest>;

export const matchesDiscardRequest = found.extend({
  confirmCount: count.optional().describe("The search's `matched`. Needed over 100."),
});
export type MatchesDiscardRequest = z.infer<typeof matchesDiscardRequest>;
