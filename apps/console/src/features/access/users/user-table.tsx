import { EVERY_WORKSPACE, LIMITS, type User } from "@respool/contracts";
import { Users } from "lucide-react";
import type { ReactElement } from "react";
import { useCaller, useMissingServerAdmin } from "../../../api/caller.ts";
import { useLiveQuery } from "../../../api/query.ts";
import { Button } from "../../../ui/button.tsx";
import { SharedReasons } from "../../../ui/reasons.tsx";
import { EmptyState } from "../../../ui/states.tsx";
import { type Column, Table } from "../../../ui/table.tsx";
import styles from "../access.module.css";
import { GrantList, TimeOrNever } from "../cells.tsx";
import { usersQuery } from "../queries.ts";
import { isOwn, lastAdministrator, obstaclesOf, type UserAction } from "./obstacles.ts";

const ACTIONS = [
  { action: "grants", label: "Change grants", joint: " of" },
  { action: "password", label: "Set password", joint: " of" },
  { action: "delete", label: "Delete", joint: "" },
] as const;

interface Props {
  users: readonly User[];
  view: string;
  dismissed: ReadonlySet<string>;
  onAct: (target: { user: User; action: UserAction }) => void;
}

export function UserTable({ users, view, dismissed, onAct }: Props): ReactElement {
  const caller = useCaller();
  const query = { workspace: EVERY_WORKSPACE, limit: LIMITS.pageItems };
  const everywhere = useLiveQuery({ ...usersQuery(query), enabled: !useMissingServerAdmin() }).data;
  const lastName = everywhere && lastAdministrator(everywhere);
  const columns: Column<User>[] = [
    {
      header: "Name",
      kind: "fill",
      isRowHeader: true,
      cell: (user, isGone) => (
        <div className={styles.lines}>
          <b>
            {user.name} {isOwn(user, caller) && <span className="muted">(you)</span>}
          </b>
          <small>
            {user.signsInWith === "password" ? "Signs in by password" : "Single sign-on, grants from groups"}
          </small>
          {isGone && <small>No longer in this list</small>}
        </div>
      ),
    },
    { header: "Grants", kind: "fill", isLabelled: true, cell: ({ grants }) => <GrantList grants={grants} /> },
    {
      header: "Last sign-in",
      isLabelled: true,
      cell: ({ lastSignInAt }) => <TimeOrNever at={lastSignInAt} />,
    },
    {
      header: "Actions",
      kind: "actions",
      cell: (user) =>
        ACTIONS.map(({ action, label, joint }) => (
          <Button
            key={action}
            size="small"
            aria-label={`${label}${joint} ${user.name}`}
            unavailable={obstaclesOf(user, caller, lastName)[action]}
            onPress={() => onAct({ user, action })}
          >
            {label}
          </Button>
        )),
    },
  ];
  const empty = (
    <EmptyState icon={Users} title="No users to show">
      Give each person a user of their own, so that the audit trail says who did what.
    </EmptyState>
  );
  const reasons = users.flatMap((user) => Object.values(obstaclesOf(user, caller, lastName)));
  return (
    <SharedReasons reasons={reasons} at="start" className={styles.note}>
      <Table
        label="Users"
        items={users}
        keyOf={({ name }) => name}
        {...{ columns, view, dismissed, empty }}
      />
    </SharedReasons>
  );
}
