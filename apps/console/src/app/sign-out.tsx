import { useMutation } from "@tanstack/react-query";
import { lazy, type ReactElement, Suspense, useState } from "react";
import { useCaller } from "../api/caller.ts";
import { request } from "../api/request.ts";
import { Button } from "../ui/button.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import styles from "./sidebar.module.css";

const OwnPasswordDialog = lazy(async () => ({
  default: (await import("../features/access/own-password-dialog.tsx")).OwnPasswordDialog,
}));

export function SignOut(): ReactElement | null {
  const caller = useCaller();
  const [isChanging, setIsChanging] = useState(false);
  const signOut = useMutation({
    mutationFn: () => request("DELETE /session", {}),
    // A fresh page leaves nothing in memory for the next person at this browser.
    onSuccess: () => location.assign(document.baseURI),
  });
  if (caller.kind === "open") return null;
  return (
    <>
      <div className={styles.account}>
        <p>
          <span className="visually-hidden">Signed in as </span>
          {caller.name}
        </p>
        {caller.signsInWith === "password" && (
          <Button variant="quiet" size="small" onPress={() => setIsChanging(true)}>
            Change password
          </Button>
        )}
        <Button variant="quiet" size="small" isBusy={signOut.isPending} onPress={() => signOut.mutate()}>
          Sign out
        </Button>
      </div>
      <ErrorNotice error={signOut.error} />
      <Suspense>{isChanging && <OwnPasswordDialog onClose={() => setIsChanging(false)} />}</Suspense>
    </>
  );
}
