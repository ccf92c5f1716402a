import { serverForTest } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";
import { applyTo, httpTargetOf } from "../../testing/config-for-test.ts";

test("a file that moves an output without its secret is refused before anything is changed", async () => {
  const target = httpTargetOf(await serverForTest());
  const file = (output: object) =>
    JSON.stringify({ workspaces: { shop: { queues: { q: { output: { type: "http", ...output } } } } } });
  await applyTo(target, file({ url: "http://127.0.0.1:1/", secret: "one", perSecond: 2.5 }));
  await expect(applyTo(target, file({ url: "http://127.0.0.1:2/" }))).rejects.toThrow(
    /f:1:\d+: output.secret must be given again/,
  );
  expect(await applyTo(target, file({ url: "http://127.0.0.1:2/", secret: "one" }))).toContain(
    "output.perSecond: 2.5 → null",
  );
});
