import { LIMITS } from "@respool/contracts";
import type { ReactElement } from "react";
import { useLiveQuery } from "../../api/query.ts";
import { useMissingGrant, useWorkspace } from "../../api/workspace.ts";
import { SelectField } from "../../ui/select-field.tsx";
import { Checkbox } from "../../ui/toggles.tsx";
import { queuesQuery } from "../queries.ts";
import { COMMANDS, type Sending } from "./selection-words.ts";

export function needsAcknowledgement(verb: Sending): string {
  return `To ${COMMANDS[verb].toLowerCase()}, first tick the box that allows stale commands.`;
}

export function needsTarget(verb: Sending): string {
  return `To ${COMMANDS[verb].toLowerCase()}, first choose a queue.`;
}

/** Why nothing at all can be sent just now. */
export function useReplayBan(verb: Sending): string | undefined {
  const { paused } = useWorkspace();
  const missingGrant = useMissingGrant("durability:write");
  return missingGrant ?? (paused ? `Nothing can be ${verb} while the emergency pause is on.` : undefined);
}

interface Choice<Value> {
  value: Value;
  onChange: (value: NonNullable<Value>) => void;
}

export function StaleChoice({ value, onChange }: Choice<boolean>): ReactElement {
  return (
    <Checkbox
      label="Deliver stale commands anyway"
      description="They are past their expiry or freshness. The destination may act on them as if they were new."
      isSelected={value}
      onChange={onChange}
    />
  );
}

export function TargetChoice({
  verb,
  value,
  onChange,
}: Choice<string | undefined> & { verb: Sending }): ReactElement {
  const queues = useLiveQuery(queuesQuery(useWorkspace().name, { limit: LIMITS.pageItems }));
  const names = queues.data?.items.map(({ name }) => name);
  return (
    <SelectField
      label={`${COMMANDS[verb]} into`}
      placeholder="Choose a queue"
      description={names?.length === 0 ? "There is no queue. Create one first." : undefined}
      error={queues.error?.message}
      options={(names ?? []).map((name) => ({ value: name, label: name }))}
      value={value ?? null}
      onChange={onChange}
    />
  );
}
