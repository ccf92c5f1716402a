import type { Delivery, QueueRecord } from "@respool/core";
import { eventIn } from "@respool/core";
import type { Context } from "../context.ts";

/** For the logs, and the queue's delivery task. */
export function noteSent(
  { recorder, meters, clock }: Context,
  queue: QueueRecord,
  deliveries: readonly Delivery[],
  to: string,
): void {
  const now = clock.now();
  meters.delivery(queue.id).done += deliveries.length;
  // Most are first attempts, whose lines then share their text.
  const first = { event: "sent", attempt: 1, to } as const;
  recorder.add(
    deliveries.map(({ entry }) =>
      eventIn(
        queue,
        entry,
        entry.attempts === 0 ? first : { event: "sent", attempt: entry.attempts + 1, to },
        now,
      ),
    ),
  );
}
