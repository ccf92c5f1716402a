import { grantsOn } from "@respool/contracts";
import { Outlet, useLocation, useMatch, useParams } from "@tanstack/react-router";
import { type ReactElement, useEffect, useRef } from "react";
import { hasCode } from "../api/api-error.ts";
import { useCaller } from "../api/caller.ts";
import { connection, liveStatusOf } from "../api/connection.ts";
import { useLiveUpdates } from "../api/live-updates.ts";
import { useLiveQuery } from "../api/query.ts";
import { useStore } from "../api/store.ts";
import { WorkspaceContext } from "../api/workspace.ts";
import { Button } from "../ui/button.tsx";
import { savePreference } from "../ui/preference.ts";
import { ErrorState, LoadingState } from "../ui/states.tsx";
import { useAnnounceChange } from "../ui/use-announce-change.ts";
import { DemoBanner, PauseBanner, ReplacedBanner } from "./banners.tsx";
import { HomeLink, UnreadScreen } from "./dead-ends.tsx";
import { Doorway } from "./doorway.tsx";
import { workspaceQuery } from "./queries.ts";
import styles from "./shell.module.css";
import { Sidebar } from "./sidebar.tsx";
import { SignOut } from "./sign-out.tsx";

function focusHeading(): void {
  document.querySelector<HTMLElement>("main h1")?.focus({ preventScroll: true });
}

/** A screen reader says nothing when a page changes without loading, unless the focus moves. */
function useFocusOnArrival(): void {
  const pathname = useLocation({ select: (location) => location.pathname });
  const arrivedAt = useRef(pathname);
  useEffect(() => {
    if (arrivedAt.current !== pathname) focusHeading();
    arrivedAt.current = pathname;
  }, [pathname]);
}

export function Shell(): ReactElement {
  const name = useParams({ from: "/signed-in/w/$workspace", select: (params) => params.workspace });
  const { data, error, retry } = useLiveQuery(workspaceQuery(name));
  const isBehind = useStore(connection, (state) => liveStatusOf(state) === "not-current");
  // Someone with grants here, but without read, has the frame and Identity & Access.
  const isUnread = grantsOn(useCaller().grants, name).length > 0 && hasCode(error, "forbidden");
  const isAccess = useMatch({ from: "/signed-in/w/$workspace/access", shouldThrow: false }) !== undefined;
  useLiveUpdates(name);
  useFocusOnArrival();
  useAnnounceChange(isBehind, isBehind ? "Not current: what you see may be out of date." : "Live again.");
  useEffect(() => savePreference("workspace", name), [name]);

  if (error && !isUnread && (!data || hasCode(error, "forbidden", "not-found"))) {
    return (
      <Doorway title={name}>
        <ReplacedBanner />
        <ErrorState what="this workspace" error={error} onRetry={retry} />
        <HomeLink />
        <SignOut />
      </Doorway>
    );
  }
  if (!data && !isUnread) return <LoadingState what="Respool" />;
  return (
    <WorkspaceContext key={name} value={isUnread ? null : (data ?? null)}>
      <div className={styles.shell}>
        <Sidebar
          name={name}
          skipLink={
            <Button className={styles.skip} onPress={focusHeading}>
              Skip to content
            </Button>
          }
        />
        <main className={styles.main}>
          <ReplacedBanner />
          <DemoBanner />
          {!isUnread && <PauseBanner />}
          <div className={styles.screen}>
            {isUnread && !isAccess ? <UnreadScreen workspace={name} /> : <Outlet />}
          </div>
        </main>
      </div>
    </WorkspaceContext>
  );
}
