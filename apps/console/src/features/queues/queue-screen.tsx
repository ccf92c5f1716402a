import { allFailed, type Queue } from "@respool/contracts";
import { useParams } from "@tanstack/react-router";
import { SearchX } from "lucide-react";
import type { ReactElement } from "react";
import { hasCode } from "../../api/api-error.ts";
import { useLiveQuery } from "../../api/query.ts";
import { useWorkspace } from "../../api/workspace.ts";
import { queueQuery } from "../../shared/queries.ts";
import { CodeBlock } from "../../ui/code-block.tsx";
import { counted } from "../../ui/figures.ts";
import { Notice } from "../../ui/notice.tsx";
import { PageHeader } from "../../ui/page-header.tsx";
import { EmptyState, Loaded } from "../../ui/states.tsx";
import { useAnnounceChange } from "../../ui/use-announce-change.ts";
import { useQueueActions } from "./actions/use-queue-actions.tsx";
import { conditionsOf } from "./conditions.tsx";
import { ListLink } from "./list/list-view.tsx";
import { isReplaying } from "./nouns.ts";
import { QueueTabs } from "./queue-tabs.tsx";

function sentenceOf({ name, stats: { waiting } }: Queue): string {
  return `${name} has ${waiting === 0 ? "nothing" : counted(waiting, "message")} waiting.`;
}

function asideOf(queue: Queue): string | undefined {
  const { stats, output } = queue;
  if (isReplaying(queue)) return "A replay is running.";
  if (allFailed(stats) > 0) return `${counted(allFailed(stats), "has", "have")} failed.`;
  return !output && stats.waiting > 0 && stats.consumers === 0 ? "Nobody is reading it." : undefined;
}

function Conditions({ queue }: { queue: Queue }): ReactElement[] {
  const isDown = Boolean(queue.output?.down);
  useAnnounceChange(isDown, isDown ? "The output is down." : "The output is no longer down.");
  return conditionsOf(queue).map(({ title, tone, consequence, error }) => (
    <Notice key={title} tone={tone}>
      <p>
        <b>{title}</b> {consequence}
      </p>
      {error && <CodeBlock label="The last error">{error}</CodeBlock>}
    </Notice>
  ));
}

function QueuePage({ name }: { name: string }): ReactElement {
  const reading = useLiveQuery(queueQuery(useWorkspace().name, name));
  const isMissing = hasCode(reading.error, "not-found");
  const queue = isMissing ? undefined : reading.data;
  const withoutQueue = isMissing ? `There is no queue ${name}.` : name;
  const chosen = queue ? [queue] : [];
  const { menu, reports, dialog } = useQueueActions({
    chosen,
    shown: chosen,
    whyNone: "It has been deleted.",
  });

  return (
    <>
      <PageHeader
        parent={<ListLink type={reading.data?.type} />}
        tool={reading.data && menu}
        title={name}
        sentence={queue ? sentenceOf(queue) : withoutQueue}
        aside={queue && asideOf(queue)}
      />
      {queue && <Conditions queue={queue} />}
      {reports}
      {dialog}
      {isMissing && reading.data && (
        <Notice tone="danger" role="alert">
          <p>
            <b>This queue has been deleted.</b> What you see is how it last was.
          </p>
        </Notice>
      )}
      {isMissing && !reading.data ? (
        <EmptyState
          icon={SearchX}
          title="It may have been deleted"
          action={<ListLink>Show all queues</ListLink>}
        >
          The failures of a deleted queue stay in Failed messages.
        </EmptyState>
      ) : (
        <Loaded reading={reading} what="the queue">
          {(last) => <QueueTabs queue={last} />}
        </Loaded>
      )}
    </>
  );
}

export function QueueScreen(): ReactElement {
  const { workspace, name } = useParams({ from: "/signed-in/w/$workspace/queues/$name" });
  return <QueuePage key={JSON.stringify([workspace, name])} name={name} />;
}
