import type { Queue } from "@respool/contracts";
import type { ReactElement } from "react";
import { counted } from "../ui/figures.ts";
import { Time } from "../ui/time.tsx";

export function Stuck({ queue: { stats, consumerTimeoutMs } }: { queue: Queue }): ReactElement | null {
  const [first, ...others] = stats.stuck ?? [];
  if (!first) return null;
  const disconnectAt = new Date(Date.parse(first.since) + consumerTimeoutMs).toISOString();
  return (
    <>
      <bdi>{first.name}</bdi> holds {counted(first.held, "message")}, and has settled none since{" "}
      <Time at={first.since} precision="minute" />.{" "}
      {consumerTimeoutMs === 0 ? (
        "The queue is set never to disconnect it."
      ) : (
        <>
          It will be disconnected at <Time at={disconnectAt} precision="minute" />.
        </>
      )}
      {others.length > 0 && " Others are stuck too."}
    </>
  );
}

export function Crashing({ queue: { stats } }: { queue: Queue }): ReactElement | null {
  if (!stats.crashingSince) return null;
  return (
    <>
      Since <Time at={stats.crashingSince} precision="minute" />, they disconnect or time out without
      acknowledging. {counted(stats.waiting + stats.inFlight, "message waits", "messages wait")}, with no
      attempt spent.
    </>
  );
}
