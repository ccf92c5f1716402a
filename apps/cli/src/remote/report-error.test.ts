import { withGrants } from "@respool/testing/arrange";
import { startLocalServer } from "@respool/testing/local-server";
import { operatorOf } from "@respool/testing/operator";
import { serverForFile } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

const server = await serverForFile({ basePath: "/ops/mq/" });
const respool = operatorOf(server);

test.each([
  [
    "no token",
    ["queues"],
    { RESPOOL_TOKEN: "" },
    4,
    /^The server needs a token\.\n.*console.*RESPOOL_ADMIN_TOKEN/s,
  ],
  ["a wrong token", ["queues", "--token", "wrong"], {}, 4, /^This token is not known.*console/s],
  ["no base path", ["queues"], { RESPOOL_URL: new URL(server.url).origin }, 3, /API is not at .*base path/],
  ["an unknown cause", ["test", "c99"], {}, 5, /^There is no cause "c99"/],
  ["a refused value", ["queues", "set", "a", "--output-url", "b"], {}, 2, /^--output-url must be a URL/],
  ["a missing command", ["queues", "orders"], {}, 2, /list, show, set, delete/],
  ["an unknown command", ["\x1b[2J"], {}, 2, /unknown command '\\u001b\[2J'/],
])("%s has its exit code, and says what to do", async (_, args, env, code, words) => {
  expect(await respool(args, { env })).toEqual({ code, stdout: "", stderr: expect.stringMatching(words) });
});

test("with --json an error is JSON, and an operator's token may pause but not publish", async () => {
  const { token } = await withGrants(server.api, { default: ["read", "durability:write"] });
  const env = { RESPOOL_TOKEN: token ?? "" };
  expect(JSON.parse((await respool(["pause", "--json"], { env })).stdout)).toMatchObject({ paused: true });
  expect(JSON.parse((await respool(["publish", "-t", "a", "b", "--json"], { env })).stderr)).toEqual({
    error: { code: "forbidden", detail: expect.stringContaining("messages:publish"), exitCode: 4 },
  });
});

test("a server that is down is named, with how far the command came", async () => {
  let stop = async (): Promise<void> => {};
  const stopped = await startLocalServer({}, (atEnd) => {
    stop = atEnd;
  });
  const run = operatorOf(stopped)(["publish", "--topic", "a", "--lines", "--json"]);
  run.process.stdin.write("one\ntwo\n");
  await run.printed('"queues"').finally(stop);
  run.process.stdin.end("three\n");
  expect(JSON.parse((await run).stderr).error).toEqual({
    code: "no-answer",
    detail: expect.stringMatching(/^http:.* did not answer.*RESPOOL_URL.*Confirmed up to line 2\.$/s),
    exitCode: 3,
  });
});
