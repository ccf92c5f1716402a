import type { ReactElement, ReactNode } from "react";
import { Button } from "../../ui/button.tsx";
import { Checkbox } from "../../ui/toggles.tsx";
import { useReplayBan } from "./replay-choices.tsx";
import styles from "./selection.module.css";
import { COMMANDS } from "./selection-words.ts";
import type { Selectable, Selection } from "./use-selection.ts";

interface Props {
  message: Selectable;
  /** Tells this row's controls from the others'. */
  name: string;
  selection: Selection;
}

export function RowActions({ message, name, selection }: Props): ReactElement {
  const verb = selection.sending;
  return (
    <>
      <Button
        size="small"
        aria-label={`${COMMANDS[verb]} ${name}`}
        unavailable={useReplayBan(verb)}
        isBusy={selection.isBusy}
        onPress={() => selection.propose({ verb, messages: [message] })}
      >
        {COMMANDS[verb]}
      </Button>
      <Checkbox
        asButton
        label="Select"
        aria-label={`Select ${name}`}
        isSelected={selection.selected.has(message.id)}
        onChange={(isSelected) => selection.setSelected([message], isSelected)}
      />
    </>
  );
}

export function SelectPage({
  rows,
  selection,
}: {
  rows: readonly Selectable[];
  selection: Selection;
}): ReactNode {
  if (rows.length === 0) return null;
  return (
    <Checkbox
      label="Select this page"
      isSelected={rows.every(({ id }) => selection.selected.has(id))}
      onChange={(isSelected) => selection.setSelected(rows, isSelected)}
    />
  );
}

export function clipped(content: ReactNode): ReactElement {
  return <span className={styles.clipped}>{content}</span>;
}

export function payloadCell(
  { preview, size }: Pick<Selectable, "preview" | "size">,
  isGone: boolean,
): ReactElement {
  if (isGone) return <i>No longer in this list</i>;
  return size === 0 ? <i className="muted">Empty</i> : <code className="muted">{preview}</code>;
}
