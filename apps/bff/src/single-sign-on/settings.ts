import type { GroupRoles } from "@respool/contracts";

export interface SingleSignOnSettings {
  /** What the sign-in page calls the provider. */
  label: string;
  issuer: URL;
  clientId: string;
  /** Null for a public client, which PKCE alone protects. */
  clientSecret: string | null;
  scopes: string;
  groupsClaim: string;
  roles: GroupRoles;
  /** How requests reach the provider. */
  fetch: (url: string, init: RequestInit) => Promise<Response>;
}
