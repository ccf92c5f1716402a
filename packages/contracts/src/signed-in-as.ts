import type { Session } from "./access.ts";

/** Says whom a console tab shows, as all the tabs of a browser share one cookie. */
export const SIGNED_IN_AS_HEADER = "Respool-Signed-In-As";
/** The same for a link, which can send no header. */
export const SIGNED_IN_AS_PARAMETER = "signedInAs";

/** The same for every sign-in of one user or token. Tokens can share a name. */
export function personOf({ kind, name, tokenId }: Session): string {
  return `${kind}:${encodeURIComponent(tokenId ?? name)}`;
}
