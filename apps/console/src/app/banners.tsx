import type { ReactElement } from "react";
import { useCaller, useMissingServerAdmin } from "../api/caller.ts";
import { useLiveQuery } from "../api/query.ts";
import { request } from "../api/request.ts";
import { signedIn } from "../api/signed-in.ts";
import { useStore } from "../api/store.ts";
import { useAction } from "../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../api/workspace.ts";
import { useSetPaused } from "../shared/use-set-paused.ts";
import { announce } from "../ui/announce.ts";
import { Button } from "../ui/button.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { Time } from "../ui/time.tsx";
import { useAnnounceChange } from "../ui/use-announce-change.ts";
import { demoQuery, serverQuery } from "./queries.ts";
import styles from "./shell.module.css";

const BROKEN =
  "The destinations are broken on purpose. Mend them, replay one message to test, then the rest.";
const MENDED = "The destinations are mended. Pick a cause, replay one message to test, then the rest.";

export function DemoBanner(): ReactElement | null {
  const isDemo = useLiveQuery(serverQuery()).data?.demo === true;
  const demo = useLiveQuery({ ...demoQuery(), enabled: isDemo }).data;
  const setMended = useAction((mended: boolean) => request("PUT /demo", { body: { mended } }), {
    onDone: ({ mended }) => announce(mended ? MENDED : BROKEN),
  });
  const unavailable = useMissingServerAdmin();
  if (!demo) return null;
  return (
    <section className={styles.banner} aria-label="Demo">
      <p>
        <b>This is a demo.</b> {demo.mended ? MENDED : BROKEN}
      </p>
      <Button
        size="small"
        unavailable={unavailable}
        isBusy={setMended.isBusy}
        onPress={() => setMended.run(!demo.mended)}
      >
        {demo.mended ? "Break them again" : "Mend the destinations"}
      </Button>
      <ErrorNotice error={setMended.error} />
    </section>
  );
}

export function PauseBanner(): ReactElement | null {
  const { paused, pausedAt } = useWorkspace();
  const missingGrant = useMissingGrant("durability:write");
  const setPaused = useSetPaused();
  useAnnounceChange(
    paused,
    paused ? "The emergency pause is on." : "The emergency pause is off. Delivery goes on.",
  );
  if (!paused) return null;
  return (
    <section className={styles.banner} data-tone="warning" aria-label="Emergency pause">
      <p>
        <b>The emergency pause is on</b>
        {pausedAt && (
          <>
            {" "}
            since <Time at={pausedAt} precision="minute" />
          </>
        )}
        . Nothing is delivered or replayed. Publishing goes on.
      </p>
      <Button
        size="small"
        unavailable={missingGrant}
        isBusy={setPaused.isBusy}
        onPress={() => setPaused.run(false)}
      >
        Resume delivery
      </Button>
      <ErrorNotice error={setPaused.error} />
    </section>
  );
}

export function ReplacedBanner(): ReactElement | null {
  const { name } = useCaller();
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
