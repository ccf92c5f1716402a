import type { Page, User } from "@respool/contracts";
import type { ReactElement } from "react";
import { useCaller } from "../../../api/caller.ts";
import type { QueryResult } from "../../../api/query.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { useRowDialogs } from "../../../ui/outcome.tsx";
import { ListPanel } from "../list-panel.tsx";
import { OwnPasswordDialog } from "../own-password-dialog.tsx";
import { ChangeGrantsDialog } from "./change-grants-dialog.tsx";
import { DeleteUserDialog } from "./delete-user-dialog.tsx";
import { NewUserDialog } from "./new-user-dialog.tsx";
import { isOwn, type UserAction } from "./obstacles.ts";
import { SetPasswordDialog } from "./set-password-dialog.tsx";
import { UserTable } from "./user-table.tsx";

const DIALOGS = { grants: ChangeGrantsDialog, password: SetPasswordDialog, delete: DeleteUserDialog };

export function UsersTab({ reading }: { reading: QueryResult<Page<User>> }): ReactElement {
  const caller = useCaller();
  const [{ cursor, view }, setSearch] = useSearchParams("access");
  const dialogs = useRowDialogs<{ user: User; action: UserAction }>(
    ({ user, action }) => (action === "delete" ? [user.name] : []),
    () => setSearch({ view: undefined }, { replace: true }),
  );
  const { target, open, onDone, onClose, dismissed, outcome } = dialogs;
  const dialog = (): ReactElement | null => {
    if (!target) return view === "new" ? <NewUserDialog {...{ onDone, onClose }} /> : null;
    if (target.action === "password" && isOwn(target.user, caller))
      return <OwnPasswordDialog onClose={onClose} />;
    const UserDialog = DIALOGS[target.action];
    return <UserDialog user={target.user} {...{ onDone, onClose }} />;
  };
  return (
    <>
      <ListPanel
        noun="user"
        title="Users, by name"
        subtitle="People who sign in to the console, with a grant on a workspace that you administer."
        reading={reading}
        dialogs={dialogs}
      >
        {(users) => <UserTable {...{ users, dismissed }} view={`${cursor} ${outcome}`} onAct={open} />}
      </ListPanel>
      {dialog()}
    </>
  );
}
