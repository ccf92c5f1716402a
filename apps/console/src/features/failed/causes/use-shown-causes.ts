import type { Cause, CausePage, Job } from "@respool/contracts";
import { type QueryResult, useLiveQuery } from "../../../api/query.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { busyCausesQuery, causeQuery } from "../queries.ts";

interface ShownCauses {
  bars: Cause[];
  selected: QueryResult<Cause>;
}

/** The server lists only causes with messages. The selected one, and any whose job still runs, stay in sight. */
export function useShownCauses(page: CausePage, selectedId: string | undefined, jobs: Job[]): ShownCauses {
  const workspace = useWorkspace().name;
  const listed = new Map(page.items.map((cause) => [cause.id, cause]));

  // Read even while it is listed, so that the card is never without data at the moment it leaves the list.
  const reading = useLiveQuery(causeQuery(workspace, selectedId));
  const busy = useLiveQuery(busyCausesQuery(workspace, jobs));

  const bars = new Map(listed);
  for (const cause of [reading.data, ...(busy.data ?? [])]) {
    if (cause && !bars.has(cause.id)) bars.set(cause.id, cause);
  }
  return { bars: [...bars.values()], selected: { ...reading, data: bars.get(selectedId ?? "") } };
}
