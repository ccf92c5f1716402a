import type { SentCopy } from "@respool/contracts";
import { keepPreviousData } from "@tanstack/react-query";
import { type ReactElement, useState } from "react";
import { useLiveQuery } from "../../../api/query.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { useReplayBan } from "../../../shared/selection/replay-choices.tsx";
import { clipped, payloadCell } from "../../../shared/selection/row-actions.tsx";
import { announce } from "../../../ui/announce.ts";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { counted, formatBytes, formatCount } from "../../../ui/figures.ts";
import { Notice } from "../../../ui/notice.tsx";
import { Pager } from "../../../ui/pager.tsx";
import { Panel, Stack } from "../../../ui/panel.tsx";
import { EmptyState, Loaded } from "../../../ui/states.tsx";
import { type Column, Table } from "../../../ui/table.tsx";
import { Time } from "../../../ui/time.tsx";
import { JobNotices } from "../messages/job-notices.tsx";
import { useSearchJobs } from "../messages/searches.ts";
import { sentQuery } from "../queries.ts";
import type { Seen } from "./sent-actions.ts";
import { DiscardSentDialog, SendAgainDialog } from "./sent-dialogs.tsx";

const COLUMNS: Column<SentCopy>[] = [
  { header: "Queue", isRowHeader: true, cell: ({ queue }) => clipped(queue) },
  { header: "Sent at", isLabelled: true, cell: ({ sentAt }) => <Time at={sentAt} /> },
  {
    header: "Kept until",
    isLabelled: true,
    cell: ({ keptUntil }) => (keptUntil ? <Time at={keptUntil} precision="minute" /> : "Still watched"),
  },
  { header: "Payload", kind: "fill", cell: payloadCell },
];

export function SentList(): ReactElement {
  const workspace = useWorkspace().name;
  const [{ queue, cause, cursor }, setSearch] = useSearchParams("failed");
  const reading = useLiveQuery({
    ...sentQuery(workspace, { queue, cause, cursor }),
    placeholderData: keepPreviousData,
  });
  const whyNoDiscard = useMissingGrant("durability:write");
  const whyNoSending = useReplayBan("replayed");
  const [asked, setAsked] = useState<{ to: "send" | "discard"; seen: Seen } | null>(null);
  const [outcome, setOutcome] = useState<string | null>(null);
  const jobs = useSearchJobs().shown;
  const close = (): void => setAsked(null);
  const report = (words: string): void => {
    setOutcome(words);
    if (words) announce(words);
  };

  const actions: Column<SentCopy> = {
    header: "Actions",
    kind: "actions",
    cell: ({ id, messageId }) => {
      const seen = { scope: { ids: [id] }, count: 1 };
      return (
        <>
          <Button
            size="small"
            aria-label={`Send again ${messageId}`}
            onPress={() => setAsked({ to: "send", seen })}
          >
            Send again
          </Button>
          <Button
            size="small"
            variant="danger"
            aria-label={`Discard ${messageId}`}
            onPress={() => setAsked({ to: "discard", seen })}
          >
            Discard
          </Button>
        </>
      );
    },
  };
  return (
    <Loaded reading={reading} what="the sent copies">
      {({ items, total, bytes, through, nextCursor }) => {
        const seen = { scope: { queue, cause, through }, count: total };
        return (
          <Stack>
            {total > 0 && (
              <p>
                <b>{counted(total, "copy", "copies")}</b> of what {cause ? "this cause" : "replays"} sent to
                other brokers, taking {formatBytes(bytes)} of the spool. They are kept in case a message is
                lost there.
              </p>
            )}
            {(total > 0 || cause) && (
              <ButtonRow reasons={[whyNoSending, whyNoDiscard]}>
                {total > 0 && (
                  <>
                    <Button unavailable={whyNoSending} onPress={() => setAsked({ to: "send", seen })}>
                      Send all {formatCount(total)} again…
                    </Button>
                    <Button
                      variant="danger"
                      unavailable={whyNoDiscard}
                      onPress={() => setAsked({ to: "discard", seen })}
                    >
                      Discard all {formatCount(total)}…
                    </Button>
                  </>
                )}
                {cause && (
                  <Button variant="quiet" onPress={() => setSearch({ cause: undefined, cursor: undefined })}>
                    Show those of every cause
                  </Button>
                )}
              </ButtonRow>
            )}
            <JobNotices jobs={jobs} />
            {outcome && <Notice isResult>{outcome}</Notice>}
            <Panel title="Copies, newest first" isFlush>
              <Table
                label="Sent copies"
                columns={whyNoDiscard ? COLUMNS : [...COLUMNS, actions]}
                items={items}
                keyOf={({ id }) => id}
                view={`${cause} ${cursor} ${outcome}`}
                empty={
                  <EmptyState title="No sent copies">
                    A message that is replayed to another broker is kept here for some days, in case it is
                    lost there.
                  </EmptyState>
                }
              />
              <Pager
                cursor={cursor}
                nextCursor={nextCursor}
                onChange={(next) => setSearch({ cursor: next })}
              />
            </Panel>
            {asked?.to === "send" && (
              <SendAgainDialog
                seen={asked.seen}
                onClose={close}
                onDone={(words) => {
                  close();
                  report(words);
                }}
              />
            )}
            {asked?.to === "discard" && (
              <DiscardSentDialog seen={asked.seen} onDone={report} onClose={close} />
            )}
          </Stack>
        );
      }}
    </Loaded>
  );
}
