import { lazy, type ReactElement, Suspense } from "react";
import { useLiveQuery } from "../../../api/query.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { alertsQuery } from "../../../shared/queries.ts";

const CauseSnooze = lazy(async () => ({
  default: (await import("../../../shared/cause-snooze.tsx")).CauseSnooze,
}));

/** Without a webhook that hears of causes, there is nothing to snooze. */
export function CauseAlerts({ id }: { id: string }): ReactElement | null {
  const { data } = useLiveQuery(alertsQuery(useWorkspace().name));
  if (!data?.webhooks.some(({ kinds }) => kinds.some((kind) => kind.endsWith("-cause")))) return null;
  return (
    <Suspense>
      <CauseSnooze id={id} until={data.snoozedCauses.find((cause) => cause.id === id)?.until} />
    </Suspense>
  );
}
