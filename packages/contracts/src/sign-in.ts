import type { Caller } from "./access.ts";

/** Says whom a console tab shows, as all the tabs of a browser share one cookie. */
export const SIGNED_IN_AS_HEADER = "Respool-Signed-In-As";
/** The same for a link, which can send no header. */
export const SIGNED_IN_AS_PARAMETER = "signedInAs";

/** The same for every sign-in of one user or token. Tokens can share a name. */
export function personOf({ kind, name, tokenId }: Caller): string {
  return `${kind}:${encodeURIComponent(tokenId ?? name)}`;
}

/** A single sign-on that fails comes back to the console with this in its address, and a problem after it. */
export const SIGN_ON_FRAGMENT = "#single-sign-on=";

export const SIGN_ON_PROBLEMS = ["away", "refused", "no-role", "expired", "failed"] as const;
export type SignOnProblem = (typeof SIGN_ON_PROBLEMS)[number];
