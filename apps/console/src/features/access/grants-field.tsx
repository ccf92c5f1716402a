import {
  EVERY_WORKSPACE,
  GRANTS,
  type Grant,
  grantsOn,
  LIMITS,
  ROLE_NAMES,
  ROLES,
  roleOf,
} from "@respool/contracts";
import { Plus } from "lucide-react";
import type { ReactElement } from "react";
import { useCaller } from "../../api/caller.ts";
import { useLiveQuery } from "../../api/query.ts";
import { workspacesQuery } from "../../shared/queries.ts";
import { Button, ButtonRow } from "../../ui/button.tsx";
import { Notice } from "../../ui/notice.tsx";
import { SharedReasons } from "../../ui/reasons.tsx";
import { SelectField } from "../../ui/select-field.tsx";
import { Checkbox } from "../../ui/toggles.tsx";
import styles from "./access.module.css";
import { firstRow, type GrantRow } from "./grant-rows.ts";
import { GRANT_ALLOWS, roleLabel, workspaceText } from "./wording.ts";

interface RowProps {
  row: GrantRow;
  /** The workspaces that no other row has. */
  free: readonly string[];
  kept: readonly GrantRow[];
  onChange: (row: GrantRow) => void;
  onRemove?: () => void;
}

function WorkspaceGrants({ row, free, kept, onChange, onRemove }: RowProps): ReactElement {
  const own = useCaller().grants;
  const had = kept.find(({ workspace }) => workspace === row.workspace)?.grants ?? [];
  const held = [...grantsOn(own, row.workspace), ...had];
  const where = workspaceText(row.workspace);
  const lacking = GRANTS.filter((grant) => !held.includes(grant));
  const notYours = `You can give only what you hold, and on ${where} you lack ${lacking.join(", ")}.`;
  const whyNot = (grants: readonly Grant[]): string | undefined =>
    grants.some((grant) => lacking.includes(grant)) ? notYours : undefined;
  const set = (grants: readonly Grant[]): void => onChange({ ...row, grants });
  return (
    <fieldset className={styles.workspace} aria-label={`Grants on ${where}`}>
      <div className={styles.pick}>
        <SelectField
          label="Workspace"
          options={[row.workspace, ...free].sort().map((value) => ({
            value,
            label: value === EVERY_WORKSPACE ? "Every workspace, later ones too" : value,
          }))}
          value={row.workspace}
          onChange={(workspace) =>
            onChange({
              workspace,
              grants: grantsOn(own, workspace).filter((one) => row.grants.includes(one)),
            })
          }
        />
        {onRemove && (
          <Button aria-label={`Remove ${where}`} onPress={onRemove}>
            Remove
          </Button>
        )}
      </div>
      <SharedReasons reasons={[whyNot(GRANTS)]}>
        <fieldset className={styles.roles}>
          <legend>A role, or grants one by one</legend>
          {ROLE_NAMES.map((role) => (
            <Button
              key={role}
              size="small"
              variant={roleOf(row.grants) === role ? "primary" : "plain"}
              aria-pressed={roleOf(row.grants) === role}
              unavailable={whyNot(ROLES[role])}
              onPress={() => set(ROLES[role])}
            >
              {roleLabel(role)}
            </Button>
          ))}
        </fieldset>
        <div className={styles.ticks}>
          {GRANTS.map((grant) => {
            const isSelected = row.grants.includes(grant);
            return (
              <Checkbox
                key={grant}
                label={grant}
                description={GRANT_ALLOWS[grant]}
                isSelected={isSelected}
                unavailable={whyNot([grant])}
                onChange={(isOn) =>
                  set(GRANTS.filter((one) => (one === grant ? isOn : row.grants.includes(one))))
                }
              />
            );
          })}
        </div>
      </SharedReasons>
    </fieldset>
  );
}

interface Props {
  value: readonly GrantRow[];
  /** What the user has already. To keep a grant is not to give it. */
  kept?: readonly GrantRow[];
  error: string | undefined;
  onChange: (rows: GrantRow[]) => void;
}

export function GrantsField({ value: rows, kept = [], error, onChange }: Props): ReactElement {
  const own = useCaller().grants;
  const listed = useLiveQuery(workspacesQuery({ limit: LIMITS.pageItems })).data?.items ?? [];
  const free = [...listed.map(({ name }) => name), EVERY_WORKSPACE].filter(
    (name) => grantsOn(own, name).includes("admin") && !rows.some(({ workspace }) => workspace === name),
  );
  const [next] = free;
  return (
    <>
      {rows.map((row, index) => (
        <WorkspaceGrants
          // biome-ignore lint/suspicious/noArrayIndexKey: a row must keep the focus while its workspace is changed
          key={index}
          {...{ row, free, kept }}
          onChange={(changed) => onChange(rows.with(index, changed))}
          onRemove={rows.length > 1 ? () => onChange(rows.toSpliced(index, 1)) : undefined}
        />
      ))}
      <ButtonRow>
        <Button
          size="small"
          unavailable={next === undefined ? "You administer no other workspace." : undefined}
          onPress={() => next && onChange([...rows, firstRow(own, next)])}
        >
          <Plus aria-hidden />
          Add a workspace
        </Button>
      </ButtonRow>
      {error && (
        <Notice tone="danger" role="alert">
          {error}
        </Notice>
      )}
    </>
  );
}
