import type { Queue } from "@respool/contracts";
import { isReplayingLog, jobProgress } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import { History } from "lucide-react";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { useLiveQuery } from "../../../api/query.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { ReplayState } from "../../../shared/replay-state.tsx";
import { REPLAY_STATE_WORDS } from "../../../shared/replay-words.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { StartReplayDialog } from "../../../shared/start-replay/start-replay-dialog.tsx";
import { announce } from "../../../ui/announce.ts";
import { Button } from "../../../ui/button.tsx";
import { Pager } from "../../../ui/pager.tsx";
import { Panel } from "../../../ui/panel.tsx";
import { EmptyState, Loaded } from "../../../ui/states.tsx";
import { type Column, Table } from "../../../ui/table.tsx";
import { Time } from "../../../ui/time.tsx";
import { replaysQuery } from "../queries.ts";
import styles from "../replay.module.css";
import { CancelReplayDialog } from "./cancel-replay-dialog.tsx";

function meaningOf({ replay: { state }, outgoing, output, stats }: Queue, isPaused: boolean): string {
  if (state === "complete") return "Every replayed message is settled.";
  if (state === "failed") return "The rest was not replayed.";
  if (isPaused) return "Waiting for the emergency pause to end.";
  if (state === "initializing") return "Setting aside the messages that were waiting.";
  if (!outgoing) return "Waiting, as the queue’s delivery is held.";
  if (output?.down) return "Waiting for the output, which is down.";
  if (!output && stats.consumers + stats.inFlight === 0) return "Waiting for a consumer.";
  return state === "active" ? "New messages wait behind it." : "The last ones are not yet acknowledged.";
}

function newsOf({ name, replay: { state, reason, job } }: Queue): string {
  const subject = `The replay to ${name}`;
  if (state === "failed") return `${subject} failed. ${reason ?? ""}`;
  const quarter = job ? Math.min(3, Math.floor((4 * jobProgress(job)) / Math.max(job.total, 1))) : 0;
  if (state === "complete" || quarter === 0)
    return `${subject} is ${REPLAY_STATE_WORDS[state].toLowerCase()}.`;
  return `${subject} is ${quarter * 25}% done.`;
}

/** Announces the quarters and ends of the replays that are in view. */
function useReplayNews(queues: readonly Queue[] | undefined): void {
  const heard = useRef<ReadonlyMap<string, string>>(new Map());
  useEffect(() => {
    const news = new Map(queues?.map((queue) => [queue.name, newsOf(queue)]));
    for (const [name, text] of news) {
      if (heard.current.has(name) && heard.current.get(name) !== text) announce(text);
    }
    heard.current = news;
  }, [queues]);
}

export function ReplayList(): ReactElement {
  const [{ cursor }, setSearch] = useSearchParams("replay");
  const { name: workspace, paused } = useWorkspace();
  const unavailable = useMissingGrant("durability:write");
  const [chosen, setChosen] = useState<Queue | null>(null);
  const reading = useLiveQuery(replaysQuery(workspace, cursor));
  useReplayNews(reading.data?.items);

  const columns: Column<Queue>[] = [
    {
      header: "Queue",
      isRowHeader: true,
      cell: ({ name }) => (
        <Link to="/w/$workspace/queues/$name" params={{ workspace, name }} className={styles.queue}>
          {name}
        </Link>
      ),
    },
    { header: "State", cell: ({ replay }) => <ReplayState replay={replay} /> },
    {
      header: "Now",
      kind: "fill",
      cell: (queue) => <span className={styles.meaning}>{meaningOf(queue, paused)}</span>,
    },
    {
      header: "Started",
      isLabelled: true,
      cell: ({ replay: { job } }) =>
        job && (
          <span>
            <Time at={job.startedAt} /> <span className={styles.actor}>by {job.actor}</span>
          </span>
        ),
    },
    {
      header: "Actions",
      kind: "actions",
      cell: (queue) => {
        const verb = isReplayingLog(queue.replay) ? "Cancel Replay" : "Replay again";
        return (
          // The key keeps a press that was meant for one verb from reaching the other.
          <Button
            key={verb}
            size="small"
            aria-label={`${verb} to ${queue.name}`}
            unavailable={unavailable}
            onPress={() => setChosen(queue)}
          >
            {verb}
          </Button>
        );
      },
    },
  ];
  const empty = (
    <EmptyState icon={History} title={cursor ? "No more replays" : "No queue has been replayed"}>
      Start Replay refills a queue from the log. It shows what would arrive before anything changes.
    </EmptyState>
  );

  return (
    <Panel title="Replays" subtitle="The latest of each queue, running ones first." isFlush>
      <Loaded reading={reading} what="the replays">
        {({ items, nextCursor }) => (
          <>
            <Table label="Replays" columns={columns} items={items} keyOf={({ name }) => name} empty={empty} />
            <Pager cursor={cursor} nextCursor={nextCursor} onChange={(next) => setSearch({ cursor: next })} />
          </>
        )}
      </Loaded>
      {chosen &&
        (isReplayingLog(chosen.replay) ? (
          <CancelReplayDialog queue={chosen} onClose={() => setChosen(null)} />
        ) : (
          <StartReplayDialog queues={[chosen.name]} onClose={() => setChosen(null)} />
        ))}
    </Panel>
  );
}
