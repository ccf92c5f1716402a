import { z } from "zod";
import { id, name, pageQuery, time, zonedTime } from "./fields.ts";
import { GRANTS, ROLE_NAMES } from "./grants.ts";
import { LIMITS } from "./limits.ts";

const grantList = z.array(z.enum(GRANTS)).max(GRANTS.length).readonly();

const grants = z
  .record(name, z.array(z.enum(GRANTS)).min(1).max(GRANTS.length).readonly())
  .describe("Grants by workspace; `*` stands for every workspace.");

const namesWorkspace = (value: object): boolean => Object.keys(value).length > 0;
const someGrants = grants.refine(namesWorkspace, "must name at least one workspace");

export const accessQuery = pageQuery.extend({
  workspace: name.optional().describe("Only those with a grant on this workspace, by its name or by `*`."),
});
export type AccessQuery = z.infer<typeof accessQuery>;

export const tokenRequest = z.strictObject({
  name,
  grants: someGrants,
  expiresAt: zonedTime.nullish().describe("Without it, the token works until it is revoked."),
});
export type TokenRequest = z.infer<typeof tokenRequest>;

export const token = z.object({
  id,
  name: z.string(),
  grants,
  createdAt: time,
  createdBy: z.string(),
  expiresAt: time.nullable(),
  expired: z.boolean(),
  lastUsedAt: time.nullable().describe("To the minute. An open connection counts as use."),
});
export type Token = z.infer<typeof token>;

export const createdToken = token.extend({ token: z.string().describe("Shown this once.") });
export type CreatedToken = z.infer<typeof createdToken>;

const signsInWith = z.enum(["password", "single-sign-on"]);

export const caller = z.object({
  name: z.string(),
  tokenId: id.optional().describe("Of a stored token."),
  signInId: id.optional().describe("Of the sign-in that the cookie stands for."),
  signsInWith: signsInWith.optional().describe("Of a user."),
  kind: z.enum(["user", "token", "open"]).describe("`open`: the server runs with `--auth none`."),
  grants,
});
export type Caller = z.infer<typeof caller>;

const secret = z.string().min(1).max(1_024);
const newPassword = z
  .string()
  .min(LIMITS.passwordLength, `must be at least ${LIMITS.passwordLength} characters long`)
  .max(1_024);

export const signInRequest = z.union([
  z.strictObject({ name: secret, password: secret }),
  z.strictObject({ token: secret }),
]);
export type SignInRequest = z.infer<typeof signInRequest>;

export const setupRequest = z.strictObject({
  code: secret.describe("From the link that the server printed."),
  name,
  password: newPassword,
});
export type SetupRequest = z.infer<typeof setupRequest>;

export const userRequest = z.strictObject({ name, password: newPassword, grants: someGrants });
export type UserRequest = z.infer<typeof userRequest>;

export const userPatch = z.strictObject({
  grants: z
    .record(name, grantList.nullable())
    .refine(namesWorkspace, "must name at least one workspace")
    .describe(
      "Replaces the grants on each workspace named, and leaves the others. `null` or `[]` takes all away.",
    ),
});
export type UserPatch = z.infer<typeof userPatch>;

export const user = z.object({
  name: z.string(),
  signsInWith: signsInWith.describe("With single sign-on, the provider's groups decide the grants."),
  grants: grants.describe("Only those on `*` and on the workspaces that the caller administers."),
  createdAt: time,
  lastSignInAt: time.nullable(),
  canSetPassword: z
    .boolean()
    .describe("It is another user, with a password, whose every grant the caller could give."),
  canDelete: z.boolean().describe("The caller administers each of the user's workspaces."),
});
export type User = z.infer<typeof user>;

export const passwordRequest = z.strictObject({ password: newPassword });

export const ownPasswordRequest = z.strictObject({ currentPassword: secret, password: newPassword });
export type OwnPasswordRequest = z.infer<typeof ownPasswordRequest>;

/** For single sign-on: by the provider's group, the role on each workspace. */
export const groupRoles = z
  .record(z.string().min(1), z.record(name, z.enum(ROLE_NAMES)).refine(namesWorkspace))
  .refine((value) => Object.keys(value).length > 0);
export type GroupRoles = z.infer<typeof groupRoles>;

export const serverInfo = z.object({
  version: z.string(),
  needsSetup: z.boolean().describe("No administrator exists yet."),
  singleSignOn: z.string().nullable().describe("What the provider is called, if there is one."),
  demo: z.boolean(),
});

export const demoState = z.strictObject({ mended: z.boolean() });
