import { personOf } from "@respool/contracts";
import { Outlet } from "@tanstack/react-router";
import { lazy, type ReactElement, Suspense, useEffect } from "react";
import { CallerContext } from "../api/caller.ts";
import { connection } from "../api/connection.ts";
import { usePolling } from "../api/live-updates.ts";
import { useLiveQuery } from "../api/query.ts";
import { askWhoIsSignedIn, signedIn } from "../api/signed-in.ts";
import { useStore } from "../api/store.ts";
import { Dialog } from "../ui/dialog.tsx";
import { ErrorState, LoadingState } from "../ui/states.tsx";
import { Doorway } from "./doorway.tsx";
import { callerQuery } from "./queries.ts";

const SignInForm = lazy(async () => ({ default: (await import("./sign-in-form.tsx")).SignInForm }));

/** Signing in happens in place, so the address, the data and every draft outlive it, if the person is the same. */
export function SignInGate(): ReactElement {
  const reading = useLiveQuery(callerQuery());
  const caller = useStore(signedIn, (state) => state.caller);
  const isSignedOut = useStore(connection, (state) => state.isSignedOut);
  usePolling();
  // While updates are paused, nothing else would notice a sign-in in another tab.
  useEffect(() => {
    window.addEventListener("focus", askWhoIsSignedIn);
    return () => window.removeEventListener("focus", askWhoIsSignedIn);
  }, []);

  if (caller) {
    return (
      <CallerContext key={personOf(caller)} value={caller}>
        <Outlet />
        {isSignedOut && (
          <Dialog title="Sign in again">
            <p>
              Your sign-in has ended, so the page behind is not current. What you typed there is kept, unless
              somebody else signs in.
            </p>
            <Suspense fallback={<LoadingState what="the form" />}>
              <SignInForm previous={caller} />
            </Suspense>
          </Dialog>
        )}
      </CallerContext>
    );
  }
  if (isSignedOut) {
    return (
      <Suspense fallback={<LoadingState what="Respool" />}>
        <Doorway title="Sign in">
          <SignInForm />
        </Doorway>
      </Suspense>
    );
  }
  if (!reading.error) return <LoadingState what="Respool" />;
  return (
    <Doorway title="No connection">
      <ErrorState what="the console" error={reading.error} onRetry={reading.retry} />
    </Doorway>
  );
}
