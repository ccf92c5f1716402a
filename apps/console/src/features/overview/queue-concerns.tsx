import { type Attention, MB, type Queue } from "@respool/contracts";
import { linkOptions } from "@tanstack/react-router";
import { CirclePause, Gauge, Hourglass, Inbox, type LucideIcon, RotateCw, Unplug } from "lucide-react";
import type { ReactElement } from "react";
import { Crashing, Stuck } from "../../shared/consumer-trouble.tsx";
import { quotaText } from "../../shared/stats/spool.ts";
import { counted, formatCount } from "../../ui/figures.ts";
import { Time } from "../../ui/time.tsx";
import { type Concern, fullness } from "./concern.ts";

const LISTED = 3;

type Words = Pick<Concern, "title" | "tone" | "detail" | "quote">;

function Backlog({ queue: { stats } }: { queue: Queue }): ReactElement {
  return (
    <>
      {counted(stats.waiting, "message waits", "messages wait")}
      {stats.oldestAt && (
        <>
          , {stats.waiting > 1 && "the oldest "}since <Time at={stats.oldestAt} precision="minute" />
        </>
      )}
      .
    </>
  );
}

function outputDown({ name, output, stats }: Queue): Words {
  const down = output?.down;
  return {
    title: `The output of ${name} is down`,
    tone: "danger",
    detail: down && (
      <>
        Since <Time at={down.since} precision="minute" />, with{" "}
        {stats.waiting === 0 ? "no message" : counted(stats.waiting, "message")} waiting.{" "}
        {down.givesUpAt ? (
          <>
            It gives up on the first at <Time at={down.givesUpAt} precision="minute" />.
          </>
        ) : (
          stats.waiting > 0 && "None is due to fail."
        )}
      </>
    ),
    quote: down && <code>{down.error}</code>,
  };
}

function nearlyFull({ name, stats, maxMessages, maxSpoolMb, whenFull }: Queue): Words {
  const depth = stats.waiting + stats.inFlight;
  const [byCount, bySize] = [
    depth / (maxMessages ?? Number.POSITIVE_INFINITY),
    stats.bytes / (maxSpoolMb * MB),
  ];
  const use =
    maxMessages !== null && byCount >= bySize
      ? `${formatCount(depth)} of ${counted(maxMessages, "message")}`
      : quotaText(stats.bytes, maxSpoolMb);
  const consequence = whenFull === "reject" ? "publishes are refused" : "new messages overflow";
  return {
    ...fullness(`The queue ${name}`, Math.max(byCount, bySize)),
    detail: `${use}. At the limit, ${consequence}.`,
  };
}

interface Kind {
  icon: LucideIcon;
  /** The tab of the queue's page on which it is mended. */
  tab?: "output" | "consumers";
  words: (queue: Queue) => Words;
  /** Follows "5 more queues". */
  others: string;
}

export type QueueKind = Exclude<keyof Attention, "deletingFailures">;

const KINDS: Record<QueueKind, Kind> = {
  outputsDown: { icon: Unplug, tab: "output", words: outputDown, others: "have their output down" },
  stuckConsumers: {
    icon: Hourglass,
    tab: "consumers",
    words: (queue) => ({
      title: `A consumer of ${queue.name} is stuck`,
      tone: "danger",
      detail: <Stuck queue={queue} />,
    }),
    others: "have a stuck consumer",
  },
  crashingConsumers: {
    icon: RotateCw,
    tab: "consumers",
    words: (queue) => ({
      title: `The consumers of ${queue.name} fail on every message`,
      tone: "danger",
      detail: <Crashing queue={queue} />,
    }),
    others: "have consumers that fail on every message",
  },
  unread: {
    icon: Inbox,
    words: (queue) => ({
      title: `Nobody is reading ${queue.name}`,
      tone: "warning",
      detail: (
        <>
          <Backlog queue={queue} /> It has no output and no consumer.
        </>
      ),
    }),
    others: "have nobody reading",
  },
  nearlyFull: { icon: Gauge, words: nearlyFull, others: "are full or nearly full" },
  held: {
    icon: CirclePause,
    words: (queue) => ({
      title: `Delivery from ${queue.name} is held`,
      tone: "neutral",
      detail: <Backlog queue={queue} />,
    }),
    others: "are held",
  },
};

/** The first few queues of a kind have a row each, and the rest share one. */
export function queueConcerns(
  workspace: string,
  kind: QueueKind,
  { items, total }: Attention[QueueKind],
): Concern[] {
  const { icon, tab, words, others } = KINDS[kind];
  const listed = items.slice(0, total > LISTED + 1 ? LISTED : total).map(
    (queue): Concern => ({
      key: `${kind}:${queue.name}`,
      icon,
      ...words(queue),
      link: linkOptions({
        to: "/w/$workspace/queues/$name",
        params: { workspace, name: queue.name },
        search: { tab },
      }),
    }),
  );
  const count = total - listed.length;
  if (count === 0) return listed;
  const search = { sort: "waiting", order: "desc" } as const;
  const link = linkOptions({ to: "/w/$workspace/queues", params: { workspace }, search });
  const title = `${formatCount(count)} more queues ${others}`;
  return [...listed, { key: kind, icon, tone: "neutral", title, link, count }];
}
