import type { BrowsedMessage, Queue } from "@respool/contracts";
import type { ReactElement, ReactNode } from "react";
import { useMissingGrant } from "../../../api/workspace.ts";
import { Button } from "../../../ui/button.tsx";
import { formatCount } from "../../../ui/figures.ts";
import { OpenLink } from "../../../ui/open-link.tsx";
import { type Column, Table } from "../../../ui/table.tsx";
import { Time, useTimeText } from "../../../ui/time.tsx";
import { Checkbox } from "../../../ui/toggles.tsx";
import type { MessagePage } from "../queries.ts";
import { Expiry, MessageState } from "./message-state.tsx";
import styles from "./messages.module.css";
import type { Moving } from "./use-moving.ts";

export const IN_FLIGHT = "A message in flight cannot be moved.";

interface RowProps {
  message: BrowsedMessage;
  moving: Moving;
  isGone: boolean;
}

function RowActions({ message, moving, isGone }: RowProps): ReactElement {
  const { id, topic, publishedAt, state } = message;
  const name = `${topic}, published at ${useTimeText()(publishedAt, "millisecond")}`;
  const missingGrant = useMissingGrant("durability:write");
  return (
    <>
      <OpenLink
        from="/w/$workspace/queues/$name"
        search={(now) => ({ ...now, message: id })}
        aria-label={`Open ${name}`}
      />
      <Button
        size="small"
        aria-label={`Move ${name}, to Failed messages`}
        unavailable={missingGrant ?? (state === "in-flight" && !isGone ? IN_FLIGHT : undefined)}
        isBusy={moving.isBusy}
        onPress={() => moving.move([id])}
      >
        Move
      </Button>
      <Checkbox
        asButton
        label="Select"
        aria-label={`Select ${name}`}
        isSelected={moving.selected.includes(id)}
        onChange={(isSelected) => moving.select([id], isSelected)}
      />
    </>
  );
}

interface Props {
  queue: Queue;
  page: MessagePage;
  moving: Moving;
  empty: ReactNode;
}

export function MessageTable({ queue, page, moving, empty }: Props): ReactElement {
  const columns: Column<BrowsedMessage>[] = [
    {
      header: "Topic and payload",
      kind: "fill",
      isRowHeader: true,
      cell: ({ topic, preview, size }) => (
        <div className={styles.message}>
          <code>{topic}</code>
          {size === 0 ? <i className="muted">Empty</i> : <code className="muted">{preview}</code>}
        </div>
      ),
    },
    {
      header: "State",
      isLabelled: true,
      cell: (message, isGone) =>
        isGone ? <i>No longer in this list</i> : <MessageState message={message} />,
    },
    {
      header: "Attempt",
      isLabelled: true,
      cell: ({ attempt }) =>
        `${formatCount(attempt)} of ${formatCount(Math.max(attempt, queue.maxAttempts))}`,
    },
    { header: "Published", isLabelled: true, cell: ({ publishedAt }) => <Time at={publishedAt} /> },
    { header: "Expires", isLabelled: true, cell: (message) => <Expiry message={message} /> },
    {
      header: "Actions",
      kind: "actions",
      cell: (message, isGone) => <RowActions {...{ message, moving, isGone }} />,
    },
  ];
  return (
    <div className={styles.messages}>
      <Table
        label="Messages"
        columns={columns}
        items={page.items}
        keyOf={({ id }) => id}
        isSelected={({ id }) => moving.selected.includes(id)}
        isHeld={moving.selected.length > 0}
        view={page.cursor}
        dismissed={moving.report?.movedIds}
        empty={empty}
      />
    </div>
  );
}
