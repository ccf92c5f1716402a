import type { Cause, Queue } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import { lazy, type ReactElement, type ReactNode, Suspense } from "react";
import { useWorkspace } from "../../../api/workspace.ts";
import { CodeBlock } from "../../../ui/code-block.tsx";
import { Notice } from "../../../ui/notice.tsx";
import { Part } from "../../../ui/panel.tsx";
import { Time } from "../../../ui/time.tsx";
import { adviceFor } from "../wording.ts";

const OriginForm = lazy(async () => ({ default: (await import("./origin-form.tsx")).OriginForm }));

function QueueLink({
  name,
  tab,
  children,
}: {
  name: string;
  tab?: "output";
  children: ReactNode;
}): ReactElement {
  return (
    <Link to="/w/$workspace/queues/$name" params={{ workspace: useWorkspace().name, name }} search={{ tab }}>
      {children}
    </Link>
  );
}

export function CauseExplanation({ cause, queue }: { cause: Cause; queue: Queue | undefined }): ReactElement {
  const down = queue?.output?.down;
  const workspace = useWorkspace().name;
  return (
    <>
      <Part title={`What the destination said · ${cause.errorClass}`}>
        {cause.sampleError === null ? (
          <p>Nothing: it gave no error for these.</p>
        ) : (
          <CodeBlock label="The error">{cause.sampleError}</CodeBlock>
        )}
      </Part>
      <Part title="What fixes it">
        <p>
          {adviceFor(cause)}{" "}
          {cause.queueGone ? (
            <b>The queue {cause.queue} was deleted, so a replay needs another.</b>
          ) : (
            <>
              <QueueLink name={cause.queue}>Open the {cause.queue} queue</QueueLink>
              {queue?.output && (
                <>
                  {" or "}
                  <QueueLink name={cause.queue} tab="output">
                    its output
                  </QueueLink>
                </>
              )}
              .
            </>
          )}
        </p>
      </Part>
      {cause.needsOrigin && !cause.queueGone && (
        <Part title="Where a replay goes">
          <Suspense>
            <OriginForm queue={cause.queue} />
          </Suspense>
        </Part>
      )}
      {queue?.output?.type === "source" && !cause.needsOrigin && (
        <Part title="Where a replay goes">
          <p>
            {queue.output.queue === null ? (
              "To the queue that each message names"
            ) : (
              <>
                To the queue <b>{queue.output.queue}</b>
              </>
            )}{" "}
            in the broker of the source{" "}
            <Link to="/w/$workspace/settings" params={{ workspace }} search={{ tab: "sources" }}>
              {queue.output.source}
            </Link>
            . Respool cannot see a delivery there, so it watches for the message to come back.
          </p>
        </Part>
      )}
      {queue?.inOrder && (
        <Part title="In order output">
          <p>A replay sends one message at a time while live messages wait. One repeat failure ends it.</p>
        </Part>
      )}
      {down && (
        <Notice tone="warning">
          <p>
            <b>The output is down</b> since <Time at={down.since} />, so replayed messages will wait. A test
            tries it at once.
          </p>
          <CodeBlock label="Why it is down">{down.error}</CodeBlock>
        </Notice>
      )}
    </>
  );
}
