import { LIMITS } from "@respool/contracts";
import { keepPreviousData } from "@tanstack/react-query";
import { type ReactElement, useState } from "react";
import { useLiveQuery } from "../../api/query.ts";
import { useWorkspace } from "../../api/workspace.ts";
import { ErrorNotice } from "../../ui/notice.tsx";
import { SearchField } from "../../ui/search-field.tsx";
import { SelectField } from "../../ui/select-field.tsx";
import { queuesQuery } from "../queries.ts";

const MOST_OPTIONS = 50;

interface Props {
  value: string | null;
  onChange: (queue: string) => void;
}

export function QueueChoice({ value, onChange }: Props): ReactElement {
  const { name: workspace, stats } = useWorkspace();
  const [q, setQ] = useState("");
  const { data, error } = useLiveQuery({
    ...queuesQuery(workspace, { q: q || undefined, limit: MOST_OPTIONS }),
    placeholderData: keepPreviousData,
  });
  const options = (data?.items ?? []).map(({ name, type }) => ({
    value: name,
    label: type === "queue" ? name : `${name} (topic endpoint)`,
  }));
  if (value !== null && !options.some((option) => option.value === value)) {
    options.unshift({ value, label: value });
  }
  const none = q ? `No name contains “${q}”` : "There are no queues yet";
  const placeholder = data?.items.length === 0 ? none : "Choose one";

  return (
    <>
      {stats.queues > MOST_OPTIONS && (
        <SearchField label="Filter queues by name" value={q} onSearch={setQ} maxLength={LIMITS.nameBytes} />
      )}
      <SelectField
        label="Queue or topic endpoint"
        description={data?.nextCursor && `The first ${MOST_OPTIONS} are listed. Filter to find another.`}
        placeholder={data ? placeholder : "Loading the queues…"}
        options={options}
        value={value}
        onChange={onChange}
      />
      {!data && <ErrorNotice error={error} />}
    </>
  );
}
