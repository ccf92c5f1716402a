import type { Queue, Workspace } from "@respool/contracts";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { request } from "../../../api/request.ts";
import { useAction } from "../../../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { announce } from "../../../ui/announce.ts";
import { Menu, type MenuChoice } from "../../../ui/menu.tsx";
import { Dismissible } from "../dismissible.tsx";
import { JobReport } from "../jobs/job-report.tsx";
import { useFollowedJobs } from "../jobs/use-followed-jobs.ts";
import { heldBy, isReplaying, nameOfAll } from "../nouns.ts";
import { DeleteDialog } from "./delete-dialog.tsx";
import { forEachQueue } from "./each-queue.ts";
import { PurgeDialog } from "./purge-dialog.tsx";

const StartReplayDialog = lazy(async () => ({
  default: (await import("../../../shared/start-replay/start-replay-dialog.tsx")).StartReplayDialog,
}));

function whyCannotReplay(queues: readonly Queue[], workspace: Workspace): string | undefined {
  if (!workspace.hasReplayLog) return "There is no replay log. Create one under Replay.";
  if (workspace.paused) return "The emergency pause is on.";
  if (queues.some((queue) => queue.partitions === 0 && !isReplaying(queue))) return undefined;
  if (queues.every(isReplaying)) return "A replay is running already.";
  return queues.some(isReplaying)
    ? "Each of these is partitioned, or is replaying already."
    : "A partitioned queue cannot be replayed.";
}

function whyCannotCancel(queues: readonly Queue[]): string | undefined {
  return queues.some(isReplaying) ? undefined : "No replay is running.";
}

function whyCannotPurge(queues: readonly Queue[]): string | undefined {
  return heldBy(queues) > 0 ? undefined : "There is no message to purge.";
}

interface Options {
  /** The queues that an action would touch. */
  chosen: readonly Queue[];
  /** Why there are none, when there are none. */
  whyNone: string;
  /** The queues on the screen, whose running purges are shown. */
  shown: readonly Queue[];
  /** Without it, deleting leaves the page for the list. */
  onDeleted?: () => void;
}

export interface QueueActions {
  menu: ReactNode;
  /** Progress and results. */
  reports: ReactNode;
  dialog: ReactNode;
}

export function useQueueActions({ chosen, whyNone, shown, onDeleted }: Options): QueueActions {
  const workspace = useWorkspace();
  const cannotOperate = useMissingGrant("durability:write");
  const cannotConfigure = useMissingGrant("config:write");
  const [open, setOpen] = useState<{ kind: "replay" | "purge" | "delete"; queues: Queue[] } | null>(null);
  const [outcome, setOutcome] = useState<{ tone: "good" | "danger"; text: string } | null>(null);
  const purges = useFollowedJobs(
    "purge",
    shown.map(({ name }) => name),
  );

  const report = (tone: "good" | "danger", text: string): void => {
    setOutcome({ tone, text });
    announce(text);
  };
  const cancelOne = ({ name, replay }: Queue): Promise<Queue> =>
    request("DELETE /workspaces/{workspace}/queues/{name}/replay", {
      params: { workspace: workspace.name, name },
      seen: { job: replay.job?.id ?? null },
    });
  const cancel = useAction((queues: Queue[]) => forEachQueue(queues, cancelOne), {
    onDone: (queues) =>
      report(
        "good",
        `Cancelled the replay of ${nameOfAll(queues)}. Unacknowledged replayed messages are withdrawn.`,
      ),
    onError: (error) => report("danger", error.message),
  });

  const ask = (kind: NonNullable<typeof open>["kind"]) => (): void => {
    setOutcome(null);
    purges.follow([]);
    setOpen({ kind, queues: [...chosen] });
  };
  const none = chosen.length === 0 ? whyNone : undefined;
  const choices: MenuChoice[] = [
    {
      label: "Start Replay",
      unavailable: cannotOperate ?? none ?? whyCannotReplay(chosen, workspace),
      onChoose: ask("replay"),
    },
    {
      label: "Cancel Replay",
      unavailable: cannotOperate ?? none ?? whyCannotCancel(chosen),
      onChoose: () => cancel.run(chosen.filter(isReplaying)),
    },
    {
      label: "Purge",
      isDestructive: true,
      unavailable: cannotOperate ?? none ?? whyCannotPurge(chosen),
      onChoose: ask("purge"),
    },
    { label: "Delete", isDestructive: true, unavailable: cannotConfigure ?? none, onChoose: ask("delete") },
  ];

  const dialog = open && { queues: open.queues, onClose: () => setOpen(null) };
  const afterDeleting = (text: string): void => {
    setOutcome({ tone: "good", text });
    onDeleted?.();
  };
  return {
    menu: <Menu label="Action" choices={choices} />,
    reports: (
      <>
        <JobReport followed={purges} />
        {outcome && (
          <Dismissible tone={outcome.tone} onDismiss={() => setOutcome(null)}>
            <p>{outcome.text}</p>
          </Dismissible>
        )}
      </>
    ),
    dialog: dialog && (
      <Suspense>
        {open.kind === "replay" && (
          <StartReplayDialog queues={open.queues.map(({ name }) => name)} onClose={dialog.onClose} />
        )}
        {open.kind === "purge" && <PurgeDialog {...dialog} onStarted={purges.follow} />}
        {open.kind === "delete" && <DeleteDialog {...dialog} onDeleted={onDeleted && afterDeleting} />}
      </Suspense>
    ),
  };
}
