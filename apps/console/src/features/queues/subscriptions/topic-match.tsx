import { LIMITS, type TopicMatch as Match, type Queue } from "@respool/contracts";
import { type ReactElement, useState } from "react";
import { useLiveQuery } from "../../../api/query.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { ErrorNotice, Notice } from "../../../ui/notice.tsx";
import { Panel } from "../../../ui/panel.tsx";
import { SearchField } from "../../../ui/search-field.tsx";
import { useAnnounceChange } from "../../../ui/use-announce-change.ts";
import { topicMatchQuery } from "../queries.ts";

function verdictOf({ matches, subscription }: Match): { headline: string; why: string } {
  if (matches) return { headline: "It matches.", why: "It is taken by" };
  return {
    headline: "It does not match.",
    why: subscription ? "It is excluded by" : "No subscription takes it.",
  };
}

export function TopicMatch({ queue }: { queue: Queue }): ReactElement {
  const [topic, setTopic] = useState("");
  const { data, error, isPrevious } = useLiveQuery(topicMatchQuery(useWorkspace().name, queue.name, topic));
  const match = topic === "" ? undefined : data;
  const wildcards = queue.subscriptionSyntax === "mqtt" ? ["+", "#"] : ["*", ">"];
  const verdict = match && verdictOf(match);
  const said =
    verdict && !isPrevious ? `${verdict.headline} ${verdict.why} ${match.subscription ?? ""}` : null;
  useAnnounceChange(said && `${topic} ${said}`, said);

  return (
    <Panel title="Try a topic" subtitle="Nothing is published.">
      <SearchField
        label="Does this topic match?"
        value={topic}
        onSearch={setTopic}
        maxLength={LIMITS.topicBytes}
      />
      <ErrorNotice error={match ? null : error} />
      {verdict && (
        <Notice tone={match.matches ? "good" : "warning"}>
          <p>
            <b>{verdict.headline}</b> {verdict.why} {match.subscription && <code>{match.subscription}</code>}
          </p>
          {match.matches && !queue.incoming && <p>But incoming is off, so it would pass the queue by.</p>}
          {wildcards.some((one) => topic.includes(one)) && (
            <p>In a published topic, {wildcards.join(" and ")} are plain text.</p>
          )}
        </Notice>
      )}
    </Panel>
  );
}
