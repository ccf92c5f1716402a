import { Link } from "@tanstack/react-router";
import { Pause, Play } from "lucide-react";
import type { ReactElement } from "react";
import { connection } from "../../../api/connection.ts";
import { type QueryResult, useLiveQuery } from "../../../api/query.ts";
import { useStore } from "../../../api/store.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { Button } from "../../../ui/button.tsx";
import { Notice } from "../../../ui/notice.tsx";
import { PageHeader } from "../../../ui/page-header.tsx";
import { Pager } from "../../../ui/pager.tsx";
import { Panel } from "../../../ui/panel.tsx";
import { SearchField } from "../../../ui/search-field.tsx";
import { SelectField } from "../../../ui/select-field.tsx";
import { Loaded } from "../../../ui/states.tsx";
import { useAnnounceChange } from "../../../ui/use-announce-change.ts";
import styles from "../logs.module.css";
import { useChosenNode } from "../nodes/use-chosen-node.ts";
import { ProcessLine } from "../process-line.tsx";
import { type Events, eventsQuery } from "../queries.ts";
import { useLogFilters } from "../use-log-filters.ts";
import { EventList } from "./event-list.tsx";
import { sentenceOf, spreadOf } from "./event-words.ts";
import { EXTENT, LookElsewhere, NoEvents } from "./no-events.tsx";

const LEVELS = [
  { value: "debug", label: "Every level" },
  { value: "info", label: "Info and warnings" },
  { value: "warn", label: "Warnings only" },
] as const;

function useEvents(): QueryResult<Events> {
  const [{ message, queue, level, cursor }] = useSearchParams("logs");
  const messageId = message?.trim() || undefined;
  const filter = { messageId, queue, level, cursor: messageId === undefined ? cursor : undefined };
  return useLiveQuery(eventsQuery(useWorkspace().name, filter, useChosenNode()));
}

export function EventsHeader(): ReactElement {
  const events = useEvents().data;
  const [sentence, aside] = events ? sentenceOf(events) : ["What happened to each message"];
  return <PageHeader title="Logs" {...{ sentence, aside }} />;
}

function Filters(): ReactElement {
  const [{ message = "", queue = "", level = "debug" }, setFilter] = useLogFilters();

  return (
    <div className={styles.filters}>
      <SearchField
        label="Message id"
        value={message}
        maxLength={200}
        onSearch={(text) => setFilter({ message: text })}
      />
      <SearchField
        label="Queue name"
        value={queue}
        maxLength={200}
        onSearch={(text) => setFilter({ queue: text })}
      />
      <SelectField
        label="Level"
        isLabelHidden
        options={LEVELS}
        value={level}
        onChange={(next) => setFilter({ level: next === "debug" ? undefined : next })}
      />
    </div>
  );
}

/** It shares its state with the stamp, which would otherwise call a paused list live. */
function FollowButton(): ReactElement {
  const isPaused = useStore(connection, (state) => state.areUpdatesPaused);
  return (
    <Button size="small" onPress={() => connection.update({ areUpdatesPaused: !isPaused })}>
      {isPaused ? <Play aria-hidden /> : <Pause aria-hidden />}
      {isPaused ? "Follow" : "Pause"}
    </Button>
  );
}

function Foot({ events: { items, filter } }: { events: Events }): ReactElement | null {
  const { messageId, queue, level } = filter;
  if (items.length === 0) return null;
  if (messageId === undefined || (queue ?? level) !== undefined || items[0]?.event === "published") {
    return <p className={styles.foot}>{EXTENT}</p>;
  }
  return (
    <div className={styles.ruled}>
      <LookElsewhere title="Its first steps are not here" messageId={messageId} />
    </div>
  );
}

export function EventsTab(): ReactElement {
  const [{ node }, setSearch] = useSearchParams("logs");
  const reading = useEvents();
  const events = reading.data;
  const messageId = events?.filter.messageId;
  const isNarrowed = Object.values(events?.filter ?? {}).some(Boolean);
  useAnnounceChange(
    JSON.stringify(events?.filter ?? null),
    events && isNarrowed ? sentenceOf(events).join(" ") : null,
  );

  const tools = (
    <>
      {messageId !== undefined && (
        <Button size="small" onPress={() => setSearch({ node }, { reset: true })}>
          Show all events
        </Button>
      )}
      <FollowButton />
    </>
  );
  return (
    <>
      {events?.enabled === false && (
        <Notice tone="warning">
          <p>
            <b>New events are not kept.</b> The switch is in{" "}
            <Link from="/w/$workspace/logs" search={{ tab: "settings" }}>
              Log settings
            </Link>
            .
          </p>
        </Notice>
      )}
      <Panel
        title={messageId === undefined ? "Events, newest first" : "One message, oldest step first"}
        subtitle={events?.spread ? spreadOf(events.spread) : <ProcessLine process={events?.process} />}
        tools={tools}
        isFlush
      >
        <Filters />
        <Loaded reading={reading} what="the events">
          {(page) => (
            <>
              <EventList events={page} empty={<NoEvents events={page} />} />
              <Pager
                cursor={page.filter.cursor}
                nextCursor={page.nextCursor}
                onChange={(next) => setSearch({ cursor: next })}
              />
              <Foot events={page} />
            </>
          )}
        </Loaded>
      </Panel>
    </>
  );
}
