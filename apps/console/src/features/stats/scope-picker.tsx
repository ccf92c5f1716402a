import { keepPreviousData } from "@tanstack/react-query";
import { Check, ChevronDown } from "lucide-react";
import { type ReactElement, useState } from "react";
import {
  Autocomplete,
  Button,
  Input,
  ListBox,
  ListBoxItem,
  Popover,
  Select,
  SelectValue,
  TextField,
} from "react-aria-components";
import { useLiveQuery } from "../../api/query.ts";
import { useWorkspace } from "../../api/workspace.ts";
import { queuesQuery } from "../../shared/queries.ts";
import field from "../../ui/field.module.css";
import styles from "./stats.module.css";

const LISTED = 50;
const WHOLE = { id: "workspace", queue: undefined };
const WHOLE_LABEL = "Whole workspace";

interface Props {
  /** Undefined stands for the whole workspace. */
  queue: string | undefined;
  onChange: (queue: string | undefined) => void;
}

/** The server does the searching, as a workspace may have thousands of queues. */
export function ScopePicker({ queue, onChange }: Props): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  const [text, setText] = useState("");
  const { data, error } = useLiveQuery({
    ...queuesQuery(useWorkspace().name, { q: text || undefined, limit: LISTED }),
    enabled: isOpen,
    placeholderData: keepPreviousData,
  });
  const found = data?.items.map(({ name }) => ({ id: `queue:${name}`, queue: name })) ?? [];
  const options = text === "" ? [WHOLE, ...found] : found;
  const note = error?.message ?? (data?.nextCursor && `These are the first ${LISTED}. Type to find others.`);
  return (
    <Select
      aria-label="Statistics of"
      className={styles.scope}
      allowsEmptyCollection
      value={queue === undefined ? WHOLE.id : `queue:${queue}`}
      onChange={(key) => onChange(options.find(({ id }) => id === key)?.queue)}
      onOpenChange={(opens) => {
        setIsOpen(opens);
        setText("");
      }}
    >
      <Button className={`${field.input} ${field.select}`}>
        <SelectValue>{queue ?? WHOLE_LABEL}</SelectValue>
        <ChevronDown aria-hidden />
      </Button>
      <Popover className={`${field.popover} ${styles.finder}`} offset={4}>
        <Autocomplete inputValue={text} onInputChange={setText}>
          <TextField aria-label="Find a queue" autoFocus>
            <Input className={field.input} placeholder="Find a queue" autoCapitalize="none" />
          </TextField>
          <ListBox
            className={field.options}
            items={options}
            renderEmptyState={() => !error && <p className={styles.note}>No queue has that in its name.</p>}
          >
            {(option) => (
              <ListBoxItem className={field.option} textValue={option.queue ?? WHOLE_LABEL}>
                {option.queue ?? WHOLE_LABEL}
                <Check aria-hidden />
              </ListBoxItem>
            )}
          </ListBox>
        </Autocomplete>
        {note && <p className={styles.note}>{note}</p>}
      </Popover>
    </Select>
  );
}
