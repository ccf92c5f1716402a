import { readdirSync } from "node:fs";
import { ROLES } from "@respool/contracts";
import { RESET_CODE_MINUTES } from "@respool/core";
import { cookieFrom, signInAs } from "@respool/testing/clients/browser-sign-in";
import { commandForTest, folderForTest } from "@respool/testing/command-for-test";
import { serverForTest } from "@respool/testing/start-in-process";
import { runCommand } from "@respool/testing/start-server";
import { expect, test } from "vitest";

const password = "a long password";

async function resetLink(data: string): Promise<URL> {
  const { stdout } = await runCommand(["reset-admin", "--data", data]);
  return new URL(/one-time link: (\S+)/.exec(stdout)?.[1] ?? "");
}

test("while the server runs, the link restores a user as an administrator, once", async () => {
  const { api, data, url } = await commandForTest({ args: ["--base-path", "ops"] });
  const browser = api.withToken(null);
  await api.call("createUser", { body: { name: "ada", password, grants: { "*": ROLES.administrator } } });
  await api.call("createUser", { body: { name: "bea", password, grants: { default: ["read"] } } });
  const earlier = await signInAs(api, "bea", password);

  const link = await resetLink(data);
  expect(link.href.split("#")[0]).toBe(`${url}setup?reset=true`);
  await browser.call("getSession", { headers: earlier });
  const body = { code: link.hash.slice(1), name: "bea", password: "a new password" };
  const headers = cookieFrom(await browser.send("setUp", { body }));

  expect((await browser.call("getSession", { headers })).grants["*"]).toEqual(ROLES.administrator);
  expect((await browser.refusal("getSession", { headers: earlier })).status).toBe(401);
  expect((await browser.refusal("setUp", { body })).detail).toContain("reset-admin");
  expect((await api.call("listAudit")).items[0]).toMatchObject({ action: "user.restore", target: "bea" });
  await signInAs(api, "bea", body.password);
});

test("a link made while it is stopped outlasts the start, and creates a user", async () => {
  const first = await commandForTest();
  await first.kill("SIGKILL");
  const code = (await resetLink(first.data)).hash.slice(1);
  const { api } = await commandForTest({ data: first.data });
  expect((await api.call("setUp", { body: { code, name: "ada", password } })).name).toBe("ada");
});

test("a link ends after an hour", async () => {
  const { api, data, clock } = await serverForTest();
  const code = (await resetLink(data)).hash.slice(1);
  clock.jump(Date.now() - clock.now() + RESET_CODE_MINUTES * 60_000);
  expect((await api.refusal("setUp", { body: { code, name: "ada", password } })).detail).toContain(
    "not valid",
  );
});

test("a folder without a database is named, and left empty", async () => {
  const data = folderForTest();
  await expect(resetLink(data)).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^No link was made\. .*respool\.db is not there/),
  });
  expect(readdirSync(data)).toEqual([]);
});
