import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { folderForTest } from "@respool/testing/command-for-test";
import { Command } from "commander";
import { afterEach, expect, test, vi } from "vitest";
import { withServerFlags } from "./flags.ts";
import { readSingleSignOn } from "./read-credentials.ts";

afterEach(() => vi.unstubAllEnvs());

const NEEDED = [
  "--oidc-issuer",
  "https://id.example/realm",
  "--oidc-client-id",
  "mq",
  "--oidc-roles",
  '{"cn=ops,dc=a": {"*": "viewer"}}',
];

function read(args: string[]) {
  const command = new Command().exitOverride().configureOutput({ writeErr: () => {} });
  return readSingleSignOn(withServerFlags(command).parse(args, { from: "user" }).opts());
}

test("the secret comes from a file or a variable, but not from both", () => {
  const file = join(folderForTest(), "secret");
  writeFileSync(file, "from-file\n");
  const withFile = [...NEEDED, "--oidc-client-secret-file", file];
  expect(read([])).toBeNull();
  expect(read([...withFile, "--oidc-scopes", "groups,openid"])).toMatchObject({
    label: "id.example",
    clientSecret: "from-file",
    scopes: "openid groups",
  });
  vi.stubEnv("RESPOOL_OIDC_CLIENT_SECRET", "from-variable");
  expect(read(NEEDED)?.clientSecret).toBe("from-variable");
  expect(() => read(withFile)).toThrow("only one");
});

test.each([
  [NEEDED.slice(2), "needs --oidc-issuer"],
  [NEEDED.slice(0, 4), "needs --oidc-roles"],
  [[...NEEDED, "--auth", "none"], "--auth none"],
  [[...NEEDED, "--oidc-issuer", "http://id.example"], "https://"],
  [[...NEEDED, "--oidc-roles", '{"ops": {"*": "boss"}}'], "viewer, operator, editor, administrator"],
  [[...NEEDED, "--oidc-roles", "ops=viewer"], "Give JSON"],
  [[...NEEDED, "--oidc-client-secret-file", "no-such-file"], "cannot be read"],
])("%j is refused with %j", (args, words) => {
  expect(() => read(args)).toThrow(words);
});
