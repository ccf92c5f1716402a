import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import { promisify } from "node:util";
import { inCheckout } from "@respool/testing/paths";
import { startServer } from "@respool/testing/start-server";
import { expect, test } from "vitest";

test("the README's curl sequence queues, publishes, fails and replays a message", async () => {
  const readme = readFileSync(inCheckout("README.md"), "utf8");
  const script = /```sh\n(RESPOOL=[^`]+)```/.exec(readme)?.[1] ?? "";
  const { RESPOOL_CURL, RESPOOL_JQ, PATH } = process.env;
  const folders = [RESPOOL_CURL, RESPOOL_JQ].flatMap((program) => (program ? dirname(program) : []));
  const server = await startServer({ env: { RESPOOL_ADMIN_TOKEN: "change-me" } });
  try {
    const { stdout, stderr } = await promisify(execFile)(
      "sh",
      ["-ec", script.replace("http://127.0.0.1:8480", new URL(server.url).origin)],
      { env: { PATH: [...folders, PATH].join(delimiter) } },
    );

    expect(stderr).toBe("");
    expect(
      stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
    ).toEqual(["orders", 1, [], "unknown customer ‹id›", 1, '{"order": 1042}']);
  } finally {
    await server.stop();
  }
});
