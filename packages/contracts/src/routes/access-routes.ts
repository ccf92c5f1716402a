import {
  accessQuery,
  caller,
  createdToken,
  demoState,
  ownPasswordRequest,
  passwordRequest,
  serverInfo,
  setupRequest,
  signInRequest,
  token,
  tokenRequest,
  user,
  userPatch,
  userRequest,
} from "../access.ts";
import { pageOf } from "../fields.ts";
import { route } from "./route.ts";

export const accessRoutes = {
  getServer: route("GET /server", "public", {
    summary: "Describe this server",
    answer: serverInfo,
  }),
  setUp: route("POST /setup", "public", {
    summary: "Create or restore an administrator by a one-time link, and sign in",
    body: setupRequest,
    status: 201,
    answer: caller,
  }),
  signIn: route("POST /session", "public", {
    summary: "Sign in, which sets the console's cookie",
    body: signInRequest,
    status: 201,
    answer: caller,
  }),
  getSession: route("GET /session", "signed-in", {
    summary: "Say who the caller is",
    answer: caller,
  }),
  signOut: route("DELETE /session", "public", {
    summary: "Sign out",
  }),
  changeOwnPassword: route("PUT /session/password", "signed-in", {
    summary: "Change the caller's own password, which ends their other sign-ins",
    body: ownPasswordRequest,
  }),
  listUsers: route("GET /users", "some-admin", {
    summary: "List the users with a grant on a workspace that the caller administers",
    query: accessQuery,
    answer: pageOf(user),
  }),
  createUser: route("POST /users", "some-admin", {
    summary: "Create a user. Needs `admin`, and each grant given, on each workspace named",
    body: userRequest,
    status: 201,
    answer: user,
  }),
  getUser: route("GET /users/{name}", "some-admin", {
    summary: "Describe a user",
    answer: user,
  }),
  patchUser: route("PATCH /users/{name}", "some-admin", {
    summary: "Change a user's grants. Needs `admin`, and each grant added, on each workspace named",
    body: userPatch,
    answer: user,
  }),
  setPassword: route("PUT /users/{name}/password", "some-admin", {
    summary: "Set another user's password, which ends their sign-ins. Needs all that creating them would",
    body: passwordRequest,
  }),
  deleteUser: route("DELETE /users/{name}", "some-admin", {
    summary: "Delete a user. Needs `admin` on each of their workspaces",
  }),
  createToken: route("POST /tokens", "some-admin", {
    summary: "Create a token. Needs `admin`, and each grant given, on each workspace named",
    body: tokenRequest,
    status: 201,
    answer: createdToken,
  }),
  listTokens: route("GET /tokens", "some-admin", {
    summary: "List the tokens whose every workspace the caller administers",
    query: accessQuery,
    answer: pageOf(token),
  }),
  revokeToken: route("DELETE /tokens/{id}", "some-admin", {
    summary: "Revoke a token. Needs `admin` on each of its workspaces",
  }),
  getDemo: route("GET /demo", "signed-in", {
    summary: "Say whether the demo's destinations are mended. Only in the demo",
    answer: demoState,
  }),
  setDemo: route("PUT /demo", "server-admin", {
    summary: "Mend or break the demo's destinations. Only in the demo",
    body: demoState,
    answer: demoState,
  }),
};
