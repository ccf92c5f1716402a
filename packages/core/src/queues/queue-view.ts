import type { Output, Queue } from "@respool/contracts";
import { type OutputSettings, outputName } from "../delivery/output.ts";
import { msUntilGivingUp } from "../delivery/output-health.ts";
import { slowdownAt } from "../delivery/output-pace.ts";
import { oldestIn } from "../delivery/queue-entries.ts";
import { crashingSince } from "../delivery/suspicion.ts";
import { packNumbers } from "../ids.ts";
import { jobView } from "../jobs/read-jobs.ts";
import { isoTime } from "../time.ts";
import type { Tx } from "../tx.ts";
import { type ConsumerCounts, deliveryHeld, type QueueRecord } from "./queue-record.ts";
import { subscriptionsOf } from "./subscriptions.ts";

function downView(queue: QueueRecord, oldestWaitFrom: number | undefined, now: number): Output["down"] {
  const { down } = queue.health;
  if (!down) return null;
  const waitFrom = deliveryHeld(queue) ? undefined : oldestWaitFrom;
  return {
    since: isoTime(down.since),
    error: down.error,
    nextProbeAt: isoTime(down.nextProbeAt),
    givesUpAt: waitFrom === undefined ? null : isoTime(now + msUntilGivingUp(queue, waitFrom, now)),
  };
}

function slowedView({ health }: QueueRecord, now: number): Output["slowed"] {
  const slowed = slowdownAt(health, now);
  if (!slowed) return null;
  const { since, error, perSecond, resumeAt } = slowed;
  const resumesAt = resumeAt > now ? isoTime(resumeAt) : null;
  return { since: isoTime(since), error, perSecond: Math.round(perSecond * 10) / 10, resumesAt };
}

function outputView(output: OutputSettings, state: Pick<Output, "down" | "slowed">): Output {
  const name = outputName(output);
  if (output.type === "source") return { ...output, name, ...state };
  if (output.type === "http") {
    const { headers, secret, ...visible } = output;
    return { ...visible, name, headerNames: Object.keys(headers), hasSecret: secret !== null, ...state };
  }
  const { password, ...visible } = output;
  return { ...visible, name, hasPassword: password !== null, ...state };
}

function consumerTrouble(queue: QueueRecord, now: number): Pick<Queue["stats"], "stuck" | "crashingSince"> {
  const stuck = queue.stuck.map(({ name, held, since }) => ({ name, held, since: isoTime(since) }));
  const crashing = crashingSince(queue, now);
  return {
    ...(stuck.length > 0 && { stuck }),
    ...(crashing !== null && { crashingSince: isoTime(crashing) }),
  };
}

export async function queueView(
  tx: Tx,
  queue: QueueRecord,
  subscriptions: string[],
  consumers: number,
  now: number,
): Promise<Queue> {
  const oldest = await oldestIn(tx, queue);
  const job = queue.logReplay && (await tx.jobs.find(queue.logReplay.jobId));
  const { output, ...settings } = queue.config;
  const {
    waiting,
    inFlight,
    hidden,
    failed,
    failedInOverflow,
    overflow,
    bytes,
    entered,
    delivered,
    expired,
    dropped,
    passedBy,
  } = queue.counts;
  const oldestAt = isoTime(oldest?.publishedAt ?? null);
  return {
    name: queue.name,
    ...settings,
    subscriptions,
    stats: {
      waiting,
      inFlight,
      failed,
      failedInOverflow,
      overflow,
      hidden,
      bytes,
      consumers,
      oldestAt,
      ...consumerTrouble(queue, now),
    },
    output:
      output &&
      outputView(output, { down: downView(queue, oldest?.waitFrom, now), slowed: slowedView(queue, now) }),
    totals: { entered, delivered, expired, dropped, passedBy },
    replay: {
      state: queue.logReplay?.state ?? "none",
      reason: queue.logReplay?.reason ?? null,
      ...(job && { job: await jobView(tx, job) }),
    },
    through: packNumbers([queue.id, queue.lastMark]),
  };
}

export async function queueViews(
  tx: Tx,
  queues: readonly QueueRecord[],
  consumers: ConsumerCounts,
  now: number,
): Promise<Queue[]> {
  const subscriptions = await subscriptionsOf(tx, queues);
  const views: Queue[] = [];
  for (const queue of queues)
    views.push(await queueView(tx, queue, subscriptions(queue.id), consumers.get(queue.id) ?? 0, now));
  return views;
}
