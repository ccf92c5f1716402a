import { allFailed, messagesIn, type Queue } from "@respool/contracts";
import { useNavigate } from "@tanstack/react-router";
import { type ReactElement, useState } from "react";
import { request } from "../../../api/request.ts";
import { useAction } from "../../../api/use-action.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { announce } from "../../../ui/announce.ts";
import { counted } from "../../../ui/figures.ts";
import { tabOf } from "../list/list-view.tsx";
import { heldBy, NOUNS, nameOfAll } from "../nouns.ts";
import { DestroyDialog } from "./destroy-dialog.tsx";
import { forEachQueue, useSeenQueues } from "./each-queue.ts";

interface Props {
  /** As they were when the dialog opened. */
  queues: readonly Queue[];
  /** Without it, this is the queue's own page, which is left for the list. */
  onDeleted?: (outcome: string) => void;
  onClose: () => void;
}

export function DeleteDialog({ queues: asked, onDeleted, onClose }: Props): ReactElement {
  const workspace = useWorkspace().name;
  const navigate = useNavigate();
  const [deleted] = useState(() => new Map<string, unknown>());
  const [queues, guard] = useSeenQueues(asked, deleted);
  const type = queues[0]?.type ?? "queue";
  const outcome = `Deleted ${nameOfAll(queues)}.`;
  const deleteOne = (queue: Queue): Promise<unknown> =>
    guard(
      request("DELETE /workspaces/{workspace}/queues/{name}", {
        params: { workspace, name: queue.name },
        seen: { messages: messagesIn(queue) },
      }),
    );

  const remove = useAction(
    async () => {
      await forEachQueue(queues, deleteOne, deleted);
      announce(outcome);
      if (onDeleted) return;
      // Before the refresh, which would find this page's queue missing.
      const search = { tab: tabOf(type) };
      await navigate({ to: "/w/$workspace/queues", params: { workspace }, search, replace: true });
    },
    {
      onDone() {
        onDeleted?.(outcome);
        onClose();
      },
    },
  );

  const held = heldBy(queues);
  const failed = queues.reduce((sum, { stats }) => sum + allFailed(stats), 0);
  const isOne = queues.length === 1;
  const [its, what] = isOne ? ["Its", NOUNS[type]] : ["Their", nameOfAll(queues)];
  const confirmLabel = held === 0 ? `Delete ${what}` : `Delete ${what} and ${counted(held, "message")}`;
  return (
    <DestroyDialog verb="Delete" action={remove} {...{ queues, confirmLabel, onClose }}>
      <p>
        {held === 0 ? (
          `${isOne ? "It" : "They"} ${isOne ? "holds" : "hold"} no messages.`
        ) : (
          <b>{`${its} ${counted(held, "undelivered message")} will be deleted for good.`}</b>
        )}{" "}
        You also lose {its.toLowerCase()} settings.
      </p>
      {failed > 0 && (
        <p>
          {its} {counted(failed, "failure")} will stay in Failed messages.
        </p>
      )}
    </DestroyDialog>
  );
}
