import { GRANTS, type Grant, grantsOn, ROLE_NAMES, ROLES } from "@respool/contracts";
import { Check } from "lucide-react";
import type { ReactElement } from "react";
import { useCaller } from "../../../api/caller.ts";
import { Facts, Panel, Stack } from "../../../ui/panel.tsx";
import { type Column, Table } from "../../../ui/table.tsx";
import styles from "../access.module.css";
import { useWorkspaceName } from "../administration.ts";
import { GrantList } from "../cells.tsx";
import { GRANT_ALLOWS, roleLabel } from "../wording.ts";
import { Holders } from "./holders.tsx";

const WAYS = {
  password: "A user, with a password",
  "single-sign-on":
    "A user, by single sign-on. Your groups at the provider decide your grants at each sign-in.",
  token: "A token",
  open: "Nobody: this server asks for no sign-in",
};

function marks(header: string, grants: readonly Grant[]): Column<Grant> {
  return {
    header,
    isLabelled: true,
    cell: (grant) =>
      grants.includes(grant) ? (
        <span className={styles.mark}>
          <Check aria-hidden strokeWidth={3} />
          Yes
        </span>
      ) : (
        <span className="muted">No</span>
      ),
  };
}

export function GrantsTab(): ReactElement {
  const { name, kind, signsInWith, grants } = useCaller();
  const workspace = useWorkspaceName();
  const columns: Column<Grant>[] = [
    {
      header: "Grant",
      kind: "fill",
      isRowHeader: true,
      cell: (grant) => (
        <div className={styles.lines}>
          <b>{grant}</b>
          <small>{GRANT_ALLOWS[grant]}</small>
        </div>
      ),
    },
    marks("You, here", grantsOn(grants, workspace)),
    ...ROLE_NAMES.map((role) => marks(roleLabel(role), ROLES[role])),
  ];
  return (
    <Stack>
      <Panel title="What you hold">
        <Facts
          facts={[
            ["Name", name],
            ["Signed in as", WAYS[kind === "user" ? (signsInWith ?? "password") : kind]],
            ["Grants", <GrantList key="grants" grants={grants} />],
          ]}
        />
      </Panel>
      <Panel
        title="What each grant allows"
        subtitle="A grant holds on one workspace or on all. None includes another, and a role is only a preset of them."
        isFlush
      >
        <div className={styles.matrix}>
          <Table
            label="Grants and roles"
            columns={columns}
            items={GRANTS}
            keyOf={(grant) => grant}
            empty={null}
          />
        </div>
      </Panel>
      <Holders />
    </Stack>
  );
}
