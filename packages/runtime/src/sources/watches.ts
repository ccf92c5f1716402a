import type { WatchHindrance } from "@respool/contracts";
import type { SourceRecord, WatchedOrigin } from "@respool/core";
import { blindnessOf, OriginWatch, watchMsOf } from "@respool/core";
import { Loop } from "../background/loop.ts";
import type { Meter } from "../background/meters.ts";
import type { Context } from "../context.ts";

const POLL_MS = 500;
/** An origin that has been hindered for long is asked about less and less often, down to this. */
const SLOWEST_LOOK_MS = 10_000;
const LOOKS_AT_A_TIME = 16;

interface Followed {
  watch: OriginWatch;
  lookedAt: number;
  /** What tests and jobs were last told, as of which message. */
  told: { hindrance: WatchHindrance | null; mark: number; since: number } | null;
}

const keyOf = ({ queueId, source, origin }: WatchedOrigin): string =>
  JSON.stringify([queueId, source, origin]);

function isDue({ lookedAt, told }: Followed, now: number): boolean {
  const pauseMs = told?.hindrance ? Math.min((now - told.since) / 20, SLOWEST_LOOK_MS) : 0;
  return now < lookedAt || now - lookedAt >= pauseMs;
}

/**
 * Ends the watch on messages that were sent to other brokers, once a consumer has had them for `watchMs` while
 * their return could be seen. It keeps its place in memory only: a node that starts has seen nothing yet.
 */
export function createWatches(context: Context): Loop {
  const { store, clock, sources } = context;
  const startedAt = clock.now();
  let followed = new Map<string, Followed>();

  async function look(
    watched: WatchedOrigin,
    watch: OriginWatch,
    source: SourceRecord,
    meter: Meter,
  ): Promise<WatchHindrance | null> {
    const { settings, status } = source;
    const { origin } = watched;
    const state =
      origin === null ? { consumers: null, waiting: null } : await sources.inspect(settings, origin);
    if (state === null) return "origin-hidden";
    const now = clock.now();
    watch.see(watched, state, now);
    const ends = watch
      .running(Math.max(status.since, startedAt))
      .filter(({ from }) => now - from >= watchMsOf(source));
    if (ends.length === 0) return watch.hindrance;
    // A return may be among the dead letters that are yet to be drained.
    if ((await sources.inspect(settings, settings.queue))?.waiting) return "source-backlog";
    for (const end of ends) {
      for (let more = true; more; ) {
        const progress = await store.sources.endWatches(watched, end, now);
        meter.done += progress.done;
        more = progress.more;
      }
      watch.forget(end);
    }
    return watch.hindrance;
  }

  async function follow(
    watched: WatchedOrigin,
    one: Followed,
    source: SourceRecord | undefined,
    meter: Meter,
  ): Promise<void> {
    const hindrance = blindnessOf(source) ?? (source ? await look(watched, one.watch, source, meter) : null);
    one.lookedAt = clock.now();
    const { told } = one;
    if (told?.hindrance === hindrance && (hindrance === null || told.mark === watched.lastMark)) return;
    await store.sources.noteHindrance(watched, hindrance);
    one.told = { hindrance, mark: watched.lastMark, since: one.lookedAt };
  }

  return new Loop({ name: "messages sent to sources", unit: "messages" }, context, async (meter) => {
    const all = (await store.sources.watched()).map((watched) => {
      const one = followed.get(keyOf(watched)) ?? { watch: new OriginWatch(), lookedAt: 0, told: null };
      return { watched, one };
    });
    followed = new Map(all.map(({ watched, one }) => [keyOf(watched), one]));
    const due = all
      .filter(({ watched, one }) => one.told?.mark !== watched.lastMark || isDue(one, clock.now()))
      .sort((a, b) => a.one.lookedAt - b.one.lookedAt)
      .slice(0, LOOKS_AT_A_TIME);
    const known = due.length > 0 ? await store.sources.all() : [];
    const results = await Promise.allSettled(
      due.map(({ watched, one }) => {
        const source = known.find(
          ({ workspaceId, name }) => workspaceId === watched.workspaceId && name === watched.source,
        );
        return follow(watched, one, source, meter);
      }),
    );
    for (const result of results) if (result.status === "rejected") throw result.reason;
    return POLL_MS;
  });
}
