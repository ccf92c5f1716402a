import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { commandForTest } from "@respool/testing/command-for-test";
import { inCheckout } from "@respool/testing/paths";
import { expect, test } from "vitest";

const CLIENT = inCheckout("packages/testing/src/clients/stomp-client.py");
const BODY = Buffer.from([0x08, 0xff, 0xfe, 0x00, 0x80, 0x0a, 0x0a, 0x00]);

async function python(args: string[], env: Record<string, string> = {}): Promise<string> {
  const program = process.env.RESPOOL_PYTHON ?? "/usr/bin/python3";
  const { stdout, stderr } = await promisify(execFile)(program, args, {
    env: { ...process.env, ...env },
    timeout: 60_000,
  });
  expect(stderr).toBe("");
  return stdout;
}

for (const version of ["1.0", "1.1", "1.2"]) {
  test(`stomp.py passes on a binary body with its headers, and settles, in STOMP ${version}`, async () => {
    const { api, ports, adminToken } = await commandForTest();
    await api.call("putQueue", { params: { name: "in" }, body: {} });
    await api.call("putQueue", { params: { name: "out" }, body: { subscriptions: ["out/*"] } });
    // 1.0 has no escape for a line break.
    const headers = { note: version === "1.0" ? "größe: 5" : "größe: 5\nzwei\\drei" };
    const message = { bodyBase64: BODY.toString("base64"), contentType: "application/x-protobuf", headers };
    const messages = [
      { queue: "in", ...message },
      { queue: "in", body: "second" },
    ];
    await api.call("publishBatch", { body: { messages } });

    const seen = await python([
      CLIENT,
      `Connection${version.replace(".", "")}`,
      `${ports.stomp}`,
      adminToken,
    ]);

    expect(JSON.parse(seen)).toEqual({ body: BODY.toString("hex"), ...headers });
    const { items } = await api.call("receive", { params: { name: "out" }, body: {} });
    expect(items).toMatchObject([{ ...message, topic: "out/copy" }]);
    const { stats } = await api.call("getQueue", { params: { name: "in" } });
    expect(stats).toMatchObject({ waiting: 0, inFlight: 0 });
    const errors = (await api.call("listFailures")).items.map(({ error }) => error);
    expect(errors).toEqual(version === "1.0" ? [] : ["KeyError: 'sku'"]);
  });
}

test("the manual's STOMP example sells one order and refuses the other", async () => {
  const server = await commandForTest();
  const manual = readFileSync(inCheckout("docs/stomp.md"), "utf8");
  const script = /```python\n([^`]+)```/.exec(manual)?.[1] ?? "";

  const printed = await python(["-c", script.replace("61613", `${server.ports.stomp}`)], {
    TOKEN: server.adminToken,
  });

  expect(printed).toBe("sold tea\n");
  await expect
    .poll(async () => (await server.api.call("listFailures")).items)
    .toMatchObject([
      { queue: "orders", preview: "moon rock", reason: "refused", error: "not in the catalogue" },
    ]);
});
