import type { Token } from "@respool/contracts";
import { KeyRound } from "lucide-react";
import type { ReactElement } from "react";
import { useCurl } from "../../../api/caller.ts";
import { urlOf } from "../../../api/endpoint.ts";
import { Button } from "../../../ui/button.tsx";
import { EmptyState } from "../../../ui/states.tsx";
import { type Column, Table } from "../../../ui/table.tsx";
import { Time } from "../../../ui/time.tsx";
import styles from "../access.module.css";
import { useFirstWorkspace } from "../administration.ts";
import { GrantList, TimeOrNever } from "../cells.tsx";
import { quoted } from "./first-command.ts";

const COLUMNS: readonly Column<Token>[] = [
  {
    header: "Name",
    kind: "fill",
    isRowHeader: true,
    cell: ({ name, createdBy, createdAt }, isGone) => (
      <div className={styles.lines}>
        <b>{name}</b>
        <small>
          Created by {createdBy}, <Time at={createdAt} precision="minute" />
        </small>
        {isGone && <small>No longer in this list</small>}
      </div>
    ),
  },
  { header: "Grants", kind: "fill", isLabelled: true, cell: ({ grants }) => <GrantList grants={grants} /> },
  {
    header: "Expires",
    isLabelled: true,
    cell: ({ expiresAt, expired }) => (
      <span>
        {expired && <span className={styles.expired}>Expired </span>}
        <TimeOrNever at={expiresAt} />
      </span>
    ),
  },
  { header: "Last used", isLabelled: true, cell: ({ lastUsedAt }) => <TimeOrNever at={lastUsedAt} /> },
];

function NoTokens(): ReactElement {
  const body = JSON.stringify({ name: "shop", grants: { [useFirstWorkspace()]: ["messages:publish"] } });
  return (
    <EmptyState
      icon={KeyRound}
      title="No tokens to show"
      command={`${useCurl()} ${urlOf("POST /tokens", {})} -d ${quoted(body)}`}
    >
      Give each program a token of its own, with only the grants that it needs.
    </EmptyState>
  );
}

interface Props {
  tokens: readonly Token[];
  view: string;
  dismissed: ReadonlySet<string>;
  onRevoke: (token: Token) => void;
}

export function TokenTable({ tokens, view, dismissed, onRevoke }: Props): ReactElement {
  const actions: Column<Token> = {
    header: "Actions",
    kind: "actions",
    cell: (token) => (
      <Button size="small" aria-label={`Revoke ${token.name}`} onPress={() => onRevoke(token)}>
        Revoke
      </Button>
    ),
  };
  return (
    <Table
      label="Tokens"
      columns={[...COLUMNS, actions]}
      items={tokens}
      keyOf={({ id }) => id}
      {...{ view, dismissed }}
      empty={<NoTokens />}
    />
  );
}
