import type { ClientProfile } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import { Users } from "lucide-react";
import type { ReactElement } from "react";
import { useCurl } from "../../../api/caller.ts";
import { urlOf } from "../../../api/endpoint.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { Button } from "../../../ui/button.tsx";
import { EmptyState } from "../../../ui/states.tsx";
import { type Column, Table } from "../../../ui/table.tsx";
import styles from "../clients.module.css";
import { FirstFew } from "../name-lists.tsx";
import { DEFAULT_PROFILE, priorityOf, shareOf } from "../wording.ts";

function Name({ name, isGone }: { name: string; isGone: boolean }): ReactElement {
  return (
    <div className={styles.lines}>
      <Link
        from="/w/$workspace/clients"
        search={(now) => ({ ...now, profile: name })}
        resetScroll={false}
        className={styles.name}
      >
        {name}
      </Link>
      {isGone && <small>No longer in this list</small>}
    </div>
  );
}

function Members({ profile: { name, members } }: { profile: ClientProfile }): ReactElement {
  const isDefault = name === DEFAULT_PROFILE;
  if (members.length === 0 && !isDefault) return <span className="muted">Nobody</span>;
  return (
    <div className={styles.lines}>
      {isDefault && <span>All who are in no other profile</span>}
      {members.length > 0 && (
        <FirstFew names={members} most={4}>
          {(member) => <code>{member}</code>}
        </FirstFew>
      )}
    </div>
  );
}

const COLUMNS: readonly Column<ClientProfile>[] = [
  {
    header: "Name",
    kind: "fill",
    isRowHeader: true,
    cell: ({ name }, isGone) => <Name {...{ name, isGone }} />,
  },
  { header: "Members", kind: "fill", isLabelled: true, cell: (profile) => <Members profile={profile} /> },
  {
    header: "Receiving deliver-to-one",
    isLabelled: true,
    cell: (profile) => (
      <div className={styles.lines}>
        <span>{shareOf(profile)}</span>
        {!profile.deliverToOneOverride && <small>{priorityOf(profile)}</small>}
      </div>
    ),
  },
  {
    header: "Sending",
    isLabelled: true,
    cell: ({ deliverToOne }) =>
      deliverToOne ? "Marked deliver-to-one" : <span className="muted">Not marked</span>,
  },
];

const EXAMPLE = JSON.stringify({ members: ["worker"], deliverToOneOverride: false });

function NoProfiles(): ReactElement {
  const [{ cursor }] = useSearchParams("clients");
  const params = { workspace: useWorkspace().name, name: "workers" };
  const url = urlOf("PUT /workspaces/{workspace}/client-profiles/{name}", { params }).replaceAll("'", "%27");
  const command = `${useCurl()} -X PUT --json '${EXAMPLE}' '${url}'`;
  if (cursor !== undefined) return <EmptyState title="No more profiles" />;
  return (
    <EmptyState icon={Users} title="Create the first profile" command={command}>
      Without one, a client gets all deliver-to-one messages and marks none. Use New profile, or a shell:
    </EmptyState>
  );
}

interface Props {
  profiles: readonly ClientProfile[];
  view: string;
  dismissed: ReadonlySet<string>;
  onDelete: (profile: ClientProfile) => void;
}

export function ProfileTable({ profiles, view, dismissed, onDelete }: Props): ReactElement {
  const [, setSearch] = useSearchParams("clients");
  const shared = { size: "small", unavailable: useMissingGrant("config:write") } as const;
  const actions: Column<ClientProfile> = {
    header: "Actions",
    kind: "actions",
    cell: (profile) => (
      <>
        <Button
          {...shared}
          aria-label={`Edit ${profile.name}`}
          onPress={() => setSearch({ profile: profile.name })}
        >
          Edit
        </Button>
        <Button {...shared} aria-label={`Delete ${profile.name}`} onPress={() => onDelete(profile)}>
          Delete
        </Button>
      </>
    ),
  };
  return (
    <div className={styles.rows}>
      <Table
        label="Profiles"
        columns={[...COLUMNS, actions]}
        items={profiles}
        keyOf={({ name }) => name}
        view={view}
        dismissed={dismissed}
        empty={<NoProfiles />}
      />
    </div>
  );
}
