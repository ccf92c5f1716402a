import { type Failure, REASON_LABELS } from "@respool/contracts";
import type { ReactElement, ReactNode } from "react";
import { clipped, payloadCell, RowActions } from "../../../shared/selection/row-actions.tsx";
import type { Selection } from "../../../shared/selection/use-selection.ts";
import { OpenLink } from "../../../ui/open-link.tsx";
import { type Column, Table } from "../../../ui/table.tsx";
import { Time, useTimeText } from "../../../ui/time.tsx";

function Actions({ failure, selection }: { failure: Failure; selection: Selection }): ReactElement {
  const name = `${failure.topic}, failed at ${useTimeText()(failure.failedAt)}`;
  return (
    <>
      <OpenLink
        from="/w/$workspace/failed"
        search={(now) => ({ ...now, message: failure.id, tab: undefined })}
        aria-label={`Open ${name}`}
      />
      <RowActions message={failure} name={name} selection={selection} />
    </>
  );
}

const WHY: Column<Failure> = {
  header: "Queue and reason",
  cell: ({ queue, reason }) => clipped(`${queue} · ${REASON_LABELS[reason]}`),
};

interface Props {
  failures: readonly Failure[];
  selection: Selection;
  showsWhy: boolean;
  empty: ReactNode;
}

export function MessageTable({ failures, selection, showsWhy, empty }: Props): ReactElement {
  const columns: Column<Failure>[] = [
    { header: "Failed at", cell: ({ failedAt }) => <Time at={failedAt} /> },
    { header: "Topic", isRowHeader: true, cell: ({ topic }) => clipped(<code>{topic}</code>) },
    ...(showsWhy ? [WHY] : []),
    { header: "Payload", kind: "fill", cell: payloadCell },
    {
      header: "Actions",
      kind: "actions",
      cell: (failure) => <Actions failure={failure} selection={selection} />,
    },
  ];
  return (
    <Table
      label="Messages"
      columns={columns}
      items={failures}
      keyOf={({ id }) => id}
      isSelected={({ id }) => selection.selected.has(id)}
      dismissed={selection.dismissed}
      empty={empty}
    />
  );
}
