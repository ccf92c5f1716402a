import type { ChangeKind, WorkspaceChanges } from "@respool/contracts";
import type { Query } from "@tanstack/react-query";
import { isRefusal } from "./api-error.ts";
import { queryClient } from "./query-client.ts";

/**
 * What can make a query's answer out of date. A change of settings refreshes every query that depends on anything.
 * - A kind of change that the server reports, or `{ queue }` for "queues" where only one queue matters.
 * - "time": it also changes with no report, as an age, a consumer or a grant does. Refreshed every 5 seconds.
 * - "poll": the same, for what the operator watches closely. Refreshed every 1.5 seconds.
 */
export type Dependency = ChangeKind | { queue: string } | "time" | "poll";

declare module "@tanstack/react-query" {
  interface Register {
    queryMeta: {
      dependsOn: readonly Dependency[];
      /** While this holds, any change refreshes the query: work in progress may be waiting for anything. */
      isInProgress?: (data: never) => boolean;
    };
  }
}

/** Two components may read one query, and say different things of it. */
export function dependenciesOf({ meta, observers }: Query): Dependency[] {
  return [meta, ...observers.map(({ options }) => options.meta)].flatMap((one) => one?.dependsOn ?? []);
}

/** Without `changed`, anything may have changed. */
export function isAffected(query: Query, changed: WorkspaceChanges["changed"]): boolean {
  if (!changed || changed.kinds.includes("settings")) return true;
  const { data } = query.state;
  if (data !== undefined && query.meta?.isInProgress?.(data as never)) return true;
  return dependenciesOf(query).some((on) =>
    typeof on === "object" ? changed.queues.includes(on.queue) : changed.kinds.some((kind) => kind === on),
  );
}

/** The library does not start a first load again, so its answer may be from before the change. */
const loadedDuringChange = new WeakSet<Query>();

/** Asks again for these queries and for any that failed, and says whether all on the screen is now answered. */
export async function refresh(isDue: (query: Query) => boolean): Promise<boolean> {
  const cache = queryClient.getQueryCache();
  const due = new Set<Query>();
  for (const query of cache.getAll()) {
    const { status, data, fetchStatus } = query.state;
    const isLive = dependenciesOf(query).length > 0;
    if (loadedDuringChange.delete(query) || status === "error") due.add(query);
    if (!isLive || !isDue(query)) continue;
    due.add(query);
    if (data === undefined && fetchStatus === "fetching") loadedDuringChange.add(query);
  }
  await queryClient.invalidateQueries({ predicate: (query) => due.has(query) });
  return cache
    .findAll({ type: "active" })
    .every(({ meta, state }) => !meta || state.error === null || isRefusal(state.error));
}
