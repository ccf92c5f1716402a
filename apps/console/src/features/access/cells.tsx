import type { Grants } from "@respool/contracts";
import type { ReactElement } from "react";
import { Time } from "../../ui/time.tsx";
import styles from "./access.module.css";
import { grantsText, workspaceText } from "./wording.ts";

export function GrantList({ grants }: { grants: Grants }): ReactElement {
  const entries = Object.entries(grants);
  if (entries.length === 0) return <span className="muted">None</span>;
  return (
    <ul className={styles.lines}>
      {entries.map(([workspace, held]) => (
        <li key={workspace}>
          {grantsText(held)} <span className="muted">on {workspaceText(workspace)}</span>
        </li>
      ))}
    </ul>
  );
}

export function TimeOrNever({ at }: { at: string | null }): ReactElement {
  return at ? <Time at={at} precision="minute" /> : <span className="muted">Never</span>;
}
