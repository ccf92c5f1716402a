import { MB, type Output, type Queue } from "@respool/contracts";
import type { ReactElement, ReactNode } from "react";
import { Crashing, Stuck } from "../../shared/consumer-trouble.tsx";
import { Time } from "../../ui/time.tsx";

/** Something that keeps a queue from working as usual. */
export interface Condition {
  title: string;
  tone: "danger" | "warning";
  consequence: ReactNode;
  /** The destination's own words. */
  error?: string;
}

function Outage({ down }: { down: NonNullable<Output["down"]> }): ReactElement {
  return (
    <>
      since <Time at={down.since} precision="minute" />.{" "}
      {down.givesUpAt ? (
        <>
          It gives up on the first message at <Time at={down.givesUpAt} precision="minute" />.
        </>
      ) : (
        "No message is due to fail."
      )}
    </>
  );
}

function Slowdown({ slowed }: { slowed: NonNullable<Output["slowed"]> }): ReactElement {
  return slowed.resumesAt ? (
    <>
      The destination asked it to wait, until <Time at={slowed.resumesAt} />. No attempt is spent.
    </>
  ) : (
    <>
      The destination asked for less, so it gets about {Math.round(slowed.perSecond)} a second. No attempt is
      spent.
    </>
  );
}

function isFull({ stats, maxMessages, maxSpoolMb }: Queue): boolean {
  return (
    stats.bytes >= maxSpoolMb * MB || (maxMessages !== null && stats.waiting + stats.inFlight >= maxMessages)
  );
}

export function conditionsOf(queue: Queue): Condition[] {
  const conditions: Condition[] = [];
  const down = queue.output?.down;
  if (down) {
    conditions.push({
      title: "Output down",
      tone: "danger",
      consequence: <Outage down={down} />,
      error: down.error,
    });
  }
  const slowed = queue.output?.slowed;
  if (slowed && !down && queue.stats.waiting > 0) {
    const consequence = <Slowdown slowed={slowed} />;
    conditions.push({ title: "Output slowed.", tone: "warning", consequence, error: slowed.error });
  }
  if (queue.stats.stuck)
    conditions.push({ title: "Consumer stuck.", tone: "danger", consequence: <Stuck queue={queue} /> });
  if (queue.stats.crashingSince)
    conditions.push({ title: "Consumers failing.", tone: "danger", consequence: <Crashing queue={queue} /> });
  if (isFull(queue)) {
    const consequence =
      queue.whenFull === "reject" ? "Publishes are refused." : "New messages go to Overflow.";
    conditions.push({ title: "Full.", tone: "danger", consequence });
  }
  if (!queue.outgoing) {
    conditions.push({
      title: "Delivery held.",
      tone: "warning",
      consequence: "Messages wait until it is released.",
    });
  }
  if (!queue.incoming) {
    conditions.push({ title: "Incoming off.", tone: "warning", consequence: "It takes no new messages." });
  }
  return conditions;
}
