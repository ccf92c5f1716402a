import { SIGN_ON_FRAGMENT, SIGN_ON_PROBLEMS, type SignOnProblem } from "@respool/contracts";
import { useLocation } from "@tanstack/react-router";
import { type ReactElement, useEffect, useState } from "react";
import { buttonClass } from "../ui/button.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import styles from "./single-sign-on.module.css";

const WORDS: Record<SignOnProblem, (provider: string) => string> = {
  away: (provider) =>
    `Respool cannot reach ${provider}. Try again shortly, or sign in another way. The server's log says why.`,
  refused: (provider) => `The sign-in was cancelled, or ${provider} does not let you use Respool.`,
  "no-role": (provider) =>
    `You are signed in to ${provider}, but none of your groups there has a role in Respool. Ask an administrator to add you to one that has.`,
  expired: () =>
    "That sign-in took over 10 minutes, was used already, or began in another browser or at another address. Try again.",
  failed: (provider) =>
    `The sign-in with ${provider} could not be completed. Try again. If it fails again, the server's log says why.`,
};

// Read as the page loads, and taken out of the address, so that neither a reload nor a copied link repeats it.
let problem = SIGN_ON_PROBLEMS.find((one) => location.hash === SIGN_ON_FRAGMENT + one);
if (problem) history.replaceState(history.state, "", location.pathname + location.search);

/** Why the single sign-on that led to this page failed, if one did. */
function signOnProblem(provider: string): Error | null {
  return problem ? new Error(WORDS[problem](provider)) : null;
}

function forgetSignOnProblem(): void {
  problem = undefined;
}

export function SingleSignOn({
  provider,
  hasDrafts,
}: {
  provider: string;
  hasDrafts: boolean;
}): ReactElement {
  const [problem] = useState(() => (hasDrafts ? null : signOnProblem(provider)));
  useEffect(forgetSignOnProblem, []);
  // The router's own address lacks the base path, but says when the browser's has changed.
  useLocation();
  const query = new URLSearchParams({ next: location.pathname + location.search });
  return (
    <div className={styles.ways}>
      <ErrorNotice error={problem} />
      {/* A link and not a form, whose redirect to another site the content security policy would refuse. */}
      <a href={`sso/start?${query}`} className={buttonClass({ variant: "primary" })}>
        Sign in with {provider}
      </a>
      {hasDrafts && <p className="muted">That leaves this page, so what you typed there is lost.</p>}
      <p className={styles.or}>or</p>
    </div>
  );
}
