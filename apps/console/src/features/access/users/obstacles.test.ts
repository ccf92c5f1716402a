import { type Caller, ROLES, type User } from "@respool/contracts";
import { expect, test } from "vitest";
import { lastAdministrator, obstaclesOf } from "./obstacles.ts";

const grants = { "*": ROLES.administrator };
const caller: Caller = { name: "root", kind: "user", grants };

function aUser(name: string, rest: Partial<User> = {}): User {
  const times = { createdAt: "2026-01-01T00:00:00Z", lastSignInAt: null };
  return { name, signsInWith: "password", grants, canSetPassword: true, canDelete: true, ...times, ...rest };
}

const provided = aUser("provided", { signsInWith: "single-sign-on", canSetPassword: false });

test("only a user with a password and every grant everywhere counts as an administrator", () => {
  const items = [aUser("root"), provided, aUser("keys", { grants: { "*": ["admin"] } })];
  expect(lastAdministrator({ items, nextCursor: null })).toBe("root");
  expect(lastAdministrator({ items, nextCursor: "more" })).toBeUndefined();
  expect(lastAdministrator({ items: [...items, aUser("second")], nextCursor: null })).toBeUndefined();
});

test("a user from single sign-on can only be deleted", () => {
  const fromGroups = expect.stringContaining("groups decide the grants");
  expect(obstaclesOf(provided, caller, "root")).toEqual({ grants: fromGroups, password: fromGroups });
});

test("one's own password can be changed, but not by a token of the same name", () => {
  const root = aUser("root", { canSetPassword: false });
  expect(obstaclesOf(root, caller, undefined).password).toBeUndefined();
  expect(obstaclesOf(root, { ...caller, kind: "token" }, undefined).password).toContain("could not give");
});
