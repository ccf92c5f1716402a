import type { ReactElement } from "react";
import { useSession } from "../api/session.ts";
import { signedIn } from "../api/signed-in.ts";
import { useStore } from "../api/store.ts";
import { Button } from "../ui/button.tsx";
import styles from "./shell.module.css";

export function ReplacedBanner(): ReactElement | null {
  const { name } = useSession();
  if (!useStore(signedIn, (state) => state.wasReplaced)) return null;
  return (
    <section className={styles.banner} data-tone="warning" aria-label="Change of sign-in">
      <p>
        <b role="alert">This browser is now signed in as {name}.</b> That was done in another tab. Anything
        unfinished in this one was not saved or sent.
      </p>
      <Button size="small" onPress={() => signedIn.update({ wasReplaced: false })}>
        Dismiss
      </Button>
    </section>
  );
}
