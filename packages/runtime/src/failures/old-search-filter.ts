import type { FailureFilter } from "@respool/contracts";
import { soughtText } from "@respool/contracts";
import type { SearchFilter } from "@respool/core";
import { invalid, storedId } from "@respool/core";
import type { WorkspaceContext } from "../workspaces/workspace.ts";

export async function searchFilter(
  { store, workspaceId }: WorkspaceContext,
  { cause, queue, q, value, from, before, includeOverflow }: FailureFilter,
): Promise<SearchFilter> {
  if (from && before && Date.parse(before) <= Date.parse(from))
    throw invalid("before", "must be later than from");
  const causeId = cause === undefined ? null : storedId("cause", cause);
  let byValue: SearchFilter["value"] = null;
  if (value !== undefined) {
    if (causeId === null) throw invalid("value", "needs a cause");
    byValue = { text: value, template: (await store.failures.cause(workspaceId, causeId))?.template ?? "" };
  }
  return {
    causeId,
    ...(includeOverflow && { includeOverflow }),
    value: byValue,
    queue: queue ?? null,
    text: soughtText(q ?? ""),
    asShown: true,
    from: from === undefined ? null : Date.parse(from),
    before: before === undefined ? null : Date.parse(before),
  };
}
