import type { Deletion } from "@respool/contracts";
import type { ReactElement } from "react";
import { request } from "../api/request.ts";
import { useAction } from "../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../api/workspace.ts";
import { announce } from "../ui/announce.ts";
import { Button, ButtonRow } from "../ui/button.tsx";
import { counted, formatCount } from "../ui/figures.ts";
import { ErrorNotice } from "../ui/notice.tsx";
import { Time } from "../ui/time.tsx";

const MORE_DAYS = 30;

interface Props {
  deletion: Deletion;
  queue: string;
  queueGone: boolean;
}

/** The more urgent of the two warnings. */
export function urgencyOf({ withinDay, withinWeek }: Deletion): {
  count: number;
  fate: string;
  tone: "danger" | "warning";
} {
  return withinDay > 0
    ? { count: withinDay, fate: "will be deleted within 1 day", tone: "danger" }
    : { count: withinWeek, fate: "will be deleted within 7 days", tone: "warning" };
}

export function DeletionDetail({ deletion, queue, queueGone }: Props): ReactElement {
  const { firstAt, days, withinDay, withinWeek } = deletion;
  const later = withinDay > 0 ? withinWeek - withinDay : 0;
  return (
    <>
      The queue keeps a failure for {days === 1 ? "1 day" : `${days} days`}, so the first goes at{" "}
      <Time at={firstAt} precision="minute" />.
      {later > 0 && ` ${formatCount(later)} more will follow within 7 days.`}
      {queueGone && ` To keep them longer, create the queue ${queue} again with more days.`}
    </>
  );
}

export function KeepLonger({ deletion, queue, queueGone }: Props): ReactElement | null {
  const params = { workspace: useWorkspace().name, name: queue };
  const days = Math.ceil(deletion.days) + MORE_DAYS;
  const body = { failureRetention: { days } };
  const seen = { failureRetention: { days: deletion.days } };
  const keep = useAction(
    () => request("PATCH /workspaces/{workspace}/queues/{name}", { params, body, seen }),
    {
      onDone: () => announce(`${queue} now keeps its failures for ${counted(days, "day")}.`),
    },
  );
  const unavailable = useMissingGrant("config:write");
  if (queueGone) return null;
  return (
    <>
      <ButtonRow reasons={[unavailable]}>
        <Button size="small" unavailable={unavailable} isBusy={keep.isBusy} onPress={() => keep.run()}>
          Keep failures for {counted(days, "day")}
        </Button>
      </ButtonRow>
      <ErrorNotice error={keep.error} />
    </>
  );
}
