import type { BrowsedMessage, Queue } from "@respool/contracts";
import { type ReactElement, useState } from "react";
import { useLiveQuery } from "../../../api/query.ts";
import { request } from "../../../api/request.ts";
import { useAction } from "../../../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { CodeBlock } from "../../../ui/code-block.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { counted } from "../../../ui/figures.ts";
import { ErrorNotice } from "../../../ui/notice.tsx";
import { Panel } from "../../../ui/panel.tsx";
import { Time } from "../../../ui/time.tsx";
import { messagesQuery } from "../queries.ts";
import styles from "./messages.module.css";
import type { Moving } from "./use-moving.ts";

interface Props {
  queue: Queue;
  showReport: Moving["showReport"];
}

function SkipDialog(props: Props & { message: BrowsedMessage; onClose: () => void }): ReactElement {
  const { queue, message, showReport, onClose } = props;
  const params = { workspace: useWorkspace().name, name: queue.name };
  const skip = useAction(
    () => request("POST /workspaces/{workspace}/queues/{name}/skip", { params, body: { id: message.id } }),
    {
      onDone({ id }) {
        showReport({
          tone: "good",
          text: "1 message skipped, and moved to Failed messages.",
          movedIds: new Set([id]),
        });
        onClose();
      },
    },
  );
  return (
    <Dialog title="Skip this message?" onClose={onClose}>
      <p>
        <code>{message.topic}</code>, published at <Time at={message.publishedAt} />
      </p>
      {message.size > 0 && <CodeBlock label="Start of the body">{message.preview}</CodeBlock>}
      <p>
        It moves to Failed messages, and the next message takes its turn.{" "}
        <b>If you replay it later, it arrives out of order.</b>
      </p>
      <ErrorNotice error={skip.error} />
      <ButtonRow align="end">
        <Button onPress={onClose}>Keep it</Button>
        <Button variant="primary" isBusy={skip.isBusy} onPress={() => skip.run()}>
          Skip this message
        </Button>
      </ButtonRow>
    </Dialog>
  );
}

function standingOf({ state, attempt }: BrowsedMessage): string {
  if (attempt > 1) return `has failed ${attempt === 2 ? "once" : counted(attempt - 1, "time")}`;
  return state === "in-flight" ? "is in flight" : "goes next";
}

/** For an in-order queue. It stays when nothing is held back, as its coming and going would move the rows. */
export function FirstInLine({ queue, showReport }: Props): ReactElement {
  const page = useLiveQuery(messagesQuery(useWorkspace().name, queue.name)).data;
  const first = page?.items.find(({ state }) => state === "in-flight") ?? page?.items[0];
  const missingGrant = useMissingGrant("durability:write");
  const [asked, setAsked] = useState<BrowsedMessage | null>(null);
  const behind = queue.stats.waiting + queue.stats.inFlight - 1;
  return (
    <Panel
      title="First in line"
      subtitle="This queue delivers in order, so one message can hold back the rest."
    >
      <div className={styles.first}>
        {first && (
          <p>
            <code>{first.topic}</code> {standingOf(first)}, with{" "}
            {behind > 0 ? counted(behind, "message") : "nothing"} behind it.
          </p>
        )}
        <Button
          unavailable={missingGrant ?? (first ? undefined : "There is no message to skip.")}
          onPress={() => setAsked(first ?? null)}
        >
          Skip it…
        </Button>
      </div>
      {asked && <SkipDialog {...{ queue, showReport }} message={asked} onClose={() => setAsked(null)} />}
    </Panel>
  );
}
