import type { Page, Token } from "@respool/contracts";
import type { ReactElement } from "react";
import type { QueryResult } from "../../../api/query.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { useRowDialogs } from "../../../ui/outcome.tsx";
import { ListPanel } from "../list-panel.tsx";
import { NewTokenDialog } from "./new-token-dialog.tsx";
import { RevokeDialog } from "./revoke-dialog.tsx";
import { TokenTable } from "./token-table.tsx";

export function TokensTab({ reading }: { reading: QueryResult<Page<Token>> }): ReactElement {
  const [{ cursor, view }, setSearch] = useSearchParams("access");
  const dialogs = useRowDialogs<Token>(
    ({ id }) => [id],
    () => setSearch({ view: undefined }, { replace: true }),
  );
  const { target, open, onDone, onClose, dismissed, outcome } = dialogs;
  return (
    <>
      <ListPanel
        noun="token"
        title="Tokens, oldest first"
        subtitle="What programs connect with, over HTTP, MQTT or STOMP. You see those whose every workspace you administer."
        reading={reading}
        dialogs={dialogs}
      >
        {(tokens) => <TokenTable {...{ tokens, dismissed }} view={`${cursor} ${outcome}`} onRevoke={open} />}
      </ListPanel>
      {target ? (
        <RevokeDialog token={target} {...{ onDone, onClose }} />
      ) : (
        view === "new" && <NewTokenDialog {...{ onDone, onClose }} />
      )}
    </>
  );
}
