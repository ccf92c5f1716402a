import type { WatchHindrance } from "@respool/contracts";
import type { Core, SourceConnector, SourceRecord, SourceStatus, WatchedOrigin } from "@respool/core";
import { watchMsOf } from "@respool/core";
import { Loop, type LoopHost } from "../background/loop.ts";
import type { Meter } from "../background/meters.ts";
import { OriginWatch } from "./origin-watch.ts";

const POLL_MS = 500;
/** An origin that has been hindered for long is asked about less and less often, down to this. */
const SLOWEST_INSPECTION_MS = 10_000;
const INSPECTIONS_AT_A_TIME = 16;

/** While the dead-letter queue is not read, that nothing came back says nothing. */
const HINDRANCE_OF_STATE: Record<SourceStatus["state"], WatchHindrance | null> = {
  draining: null,
  off: "draining-off",
  connecting: "source-down",
  down: "source-down",
  "no-room": "source-room",
};

interface Followed {
  watch: OriginWatch;
  inspectedAt: number;
  /** What tests and jobs were last told, as of which message. */
  reported: { hindrance: WatchHindrance | null; mark: number; since: number } | null;
}

const keyOf = ({ queueId, source, origin }: WatchedOrigin): string =>
  JSON.stringify([queueId, source, origin]);

function isDue({ inspectedAt, reported }: Followed, now: number): boolean {
  const pauseMs = reported?.hindrance ? Math.min((now - reported.since) / 20, SLOWEST_INSPECTION_MS) : 0;
  return now < inspectedAt || now - inspectedAt >= pauseMs;
}

/**
 * Ends the watch on messages that were sent to other brokers, once a consumer has had them for `watchMs` while
 * their return could be seen. It keeps its place in memory only: a node that starts has seen nothing yet.
 */
export function createWatches(host: LoopHost & { core: Core; sources: SourceConnector }): Loop {
  const { core, clock, sources } = host;
  const startedAt = clock.now();
  let followed = new Map<string, Followed>();

  async function inspect(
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
    watch.observe(watched, state, now);
    const ends = watch
      .running(Math.max(status.since, startedAt))
      .filter(({ from }) => now - from >= watchMsOf(source));
    if (ends.length === 0) return watch.hindrance;
    // A return may be among the dead letters that are yet to be drained.
    if ((await sources.inspect(settings, settings.queue))?.waiting) return "source-backlog";
    for (const end of ends) {
      for (let more = true; more; ) {
        const progress = await core.watches.end(watched, end, now);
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
    const hindrance = source
      ? (HINDRANCE_OF_STATE[source.status.state] ?? (await inspect(watched, one.watch, source, meter)))
      : "source-down";
    one.inspectedAt = clock.now();
    const { reported } = one;
    if (reported?.hindrance === hindrance && (hindrance === null || reported.mark === watched.lastMark))
      return;
    await core.watches.noteHindrance(watched, hindrance);
    one.reported = { hindrance, mark: watched.lastMark, since: one.inspectedAt };
  }

  return new Loop({ name: "messages sent to sources", unit: "messages" }, host, async (meter) => {
    const all = (await core.watches.origins()).map((watched) => {
      const one = followed.get(keyOf(watched)) ?? {
        watch: new OriginWatch(),
        inspectedAt: 0,
        reported: null,
      };
      return { watched, one };
    });
    followed = new Map(all.map(({ watched, one }) => [keyOf(watched), one]));
    const due = all
      .filter(({ watched, one }) => one.reported?.mark !== watched.lastMark || isDue(one, clock.now()))
      .sort((a, b) => a.one.inspectedAt - b.one.inspectedAt)
      .slice(0, INSPECTIONS_AT_A_TIME);
    const known = due.length > 0 ? await core.drains.sources() : [];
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
