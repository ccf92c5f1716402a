import type { LogReplayRequest } from "@respool/contracts";
import { ApiError } from "@respool/contracts";
import { type ReactElement, useState } from "react";
import { request } from "../../api/request.ts";
import { useAction } from "../../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../../api/workspace.ts";
import { announce } from "../../ui/announce.ts";
import { Button, ButtonRow } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { counted } from "../../ui/figures.ts";
import { Form } from "../../ui/form.tsx";
import { ErrorNotice } from "../../ui/notice.tsx";
import { useForm } from "../../ui/use-form.ts";
import { askEachQueue } from "./each-queue.ts";
import { PreviewList } from "./preview-list.tsx";
import { QueueChoice } from "./queue-choice.tsx";
import { type Start, StartList, StartReport, startSentenceOf } from "./start-report.tsx";
import { firstStartingPoint, requestOf, StartingPointFields, startingPoint } from "./starting-point.tsx";
import { canStart, type QueuePreview, usePreviews } from "./use-previews.ts";

const NO_ROOM = new ApiError(409, "cannot-displace", "Overflow cannot take its waiting messages.");

/** A queue whose preview was refused is left out even if it could start by now: nobody has seen its counts. */
async function startAll(
  workspace: string,
  previews: readonly QueuePreview[],
  body: LogReplayRequest,
): Promise<Start[]> {
  const displaced = new Map(previews.map(({ queue, result }) => [queue, result?.willDisplace]));
  const asked = await askEachQueue(
    previews.filter(canStart).map(({ queue }) => queue),
    (name) =>
      request("POST /workspaces/{workspace}/queues/{name}/replay", {
        params: { workspace, name },
        body,
        seen: { messages: displaced.get(name) },
      }),
  );
  return previews.map(
    ({ queue, error = NO_ROOM }) => asked.find((start) => start.queue === queue) ?? { queue, error },
  );
}

interface Props {
  /** Without them the operator chooses one. */
  queues?: string[];
  afterId?: string;
  onClose: () => void;
}

export function StartReplayDialog({ queues: given, afterId, onClose }: Props): ReactElement {
  const workspace = useWorkspace().name;
  const missingGrant = useMissingGrant("durability:write");
  const [queues, setQueues] = useState(given ?? []);
  const [first] = useState(() => firstStartingPoint(afterId));
  const form = useForm(startingPoint, first);
  const [tried, setTried] = useState<{ choice: string; starts: Start[] } | null>(null);
  const body = requestOf(form.values);
  const choice = JSON.stringify([queues, body]);
  const previews = usePreviews(queues, body);

  const start = useAction((sent: LogReplayRequest) => startAll(workspace, previews.items ?? [], sent), {
    onDone: (starts) => {
      announce(startSentenceOf(starts));
      if (starts.some(({ error }) => error?.code === "changed-meanwhile")) previews.countAgain();
      if (starts.some(({ error }) => error)) setTried({ choice, starts });
      else onClose();
    },
  });

  const obstacleOf = (): string | undefined => {
    if (queues.length === 0) return "Choose a queue or topic endpoint first.";
    if (!body) return form.values.from === "time" ? "Enter a date first." : "Enter a message id first.";
    return previews.items?.some(canStart) === false ? "The preview says why this cannot start." : undefined;
  };
  const unavailable = missingGrant ?? obstacleOf();
  const isBusy = start.isBusy || previews.isCounting;
  const target = given && (given.length === 1 ? given[0] : counted(given.length, "queue"));

  return (
    <Dialog title="Start Replay" shape="wide" onClose={onClose}>
      {tried?.starts.some(({ error }) => !error) ? (
        <StartReport starts={tried.starts} onClose={onClose} />
      ) : (
        <Form onSubmit={() => body && !unavailable && !isBusy && start.run(body)}>
          <p>
            Sends logged messages again
            {target && (
              <>
                , to <b>{target}</b>
              </>
            )}
            . New messages wait until the replay has caught up.
          </p>
          {!given && <QueueChoice value={queues[0] ?? null} onChange={(queue) => setQueues([queue])} />}
          <StartingPointFields form={form} />
          <PreviewList
            previews={previews}
            deliverStale={form.values.deliverStale}
            onDeliverStale={(isChosen) => form.set("deliverStale", isChosen)}
            onLeave={onClose}
          />
          {tried?.choice === choice && <StartList starts={tried.starts} onLeave={onClose} />}
          <ErrorNotice error={start.error} />
          <ButtonRow align="end" reasons={[unavailable]}>
            <Button onPress={onClose}>Cancel</Button>
            <Button type="submit" variant="primary" unavailable={unavailable} isBusy={isBusy}>
              Start Replay
            </Button>
          </ButtonRow>
        </Form>
      )}
    </Dialog>
  );
}
