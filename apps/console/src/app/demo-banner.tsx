import type { ReactElement } from "react";
import { useLiveQuery } from "../api/query.ts";
import { request } from "../api/request.ts";
import { useMissingServerAdmin } from "../api/session.ts";
import { useAction } from "../api/use-action.ts";
import { announce } from "../ui/announce.ts";
import { Button } from "../ui/button.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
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
