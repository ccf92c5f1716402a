import type { Attention } from "@respool/contracts";
import { linkOptions } from "@tanstack/react-router";
import { CalendarClock } from "lucide-react";
import { DeletionDetail, KeepLonger, urgencyOf } from "../../shared/deletion.tsx";
import { counted, formatCount } from "../../ui/figures.ts";
import type { Concern } from "./concern.ts";

const LISTED = 3;

/** The queues that are due first have a row each, and the rest share one. */
export function deletionConcerns(
  workspace: string,
  { items, total }: Attention["deletingFailures"],
): Concern[] {
  const failuresOf = (queue?: string): Concern["link"] =>
    linkOptions({ to: "/w/$workspace/failed", params: { workspace }, search: { queue } });
  const listed = items
    .slice(0, total > LISTED + 1 ? LISTED : total)
    .map(({ queue, queueGone, ...deletion }): Concern => {
      const { count, fate, tone } = urgencyOf(deletion);
      const about = { deletion, queue, queueGone };
      return {
        key: `deletion:${queue}`,
        icon: CalendarClock,
        tone,
        title: `${counted(count, "failed message")} of ${queue} ${fate}`,
        detail: <DeletionDetail {...about} />,
        action: queueGone ? undefined : <KeepLonger {...about} />,
        link: failuresOf(queue),
      };
    });
  const count = total - listed.length;
  if (count === 0) return listed;
  const title = `${formatCount(count)} more queues will delete failed messages within 7 days`;
  return [
    ...listed,
    { key: "deletions", icon: CalendarClock, tone: "warning", title, link: failuresOf(), count },
  ];
}
