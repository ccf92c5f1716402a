import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { checkStore } from "@respool/store";
import { newQueue, receiveAll } from "@respool/testing/arrange";
import { startLocalServer } from "@respool/testing/local-server";
import { newSchema } from "@respool/testing/shared-postgres";
import { expect, onTestFinished, test } from "vitest";

/** A relay to PostgreSQL. It cuts the first connection that carries `marker`, in place of its commit's answer. */
async function cuttingRelay(to: string, marker: string): Promise<string> {
  const url = new URL(to);
  const port = Number(url.port);
  let hasCut = false;
  const relay = createServer({ noDelay: true }, (near) => {
    const far = connect({ port, host: "127.0.0.1", noDelay: true });
    for (const [one, other] of [
      [near, far],
      [far, near],
    ] as const)
      one.on("error", () => undefined).on("close", () => other.destroy());
    let isMarked = false;
    near
      .on("data", (chunk) => {
        isMarked ||= chunk.includes(marker);
      })
      .pipe(far);
    far.on("data", (chunk) => {
      if (hasCut || !isMarked || !chunk.includes("COMMIT\0")) return void near.write(chunk);
      hasCut = true;
      near.destroy();
    });
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void relay.close());
  url.port = String((relay.address() as AddressInfo).port);
  return url.href;
}

test("G4: a publish whose connection breaks after the commit is in doubt, and its repeat is stored once", async () => {
  const schema = await newSchema();
  onTestFinished(schema.remove);
  const body = "the body that is in doubt";
  const { api, url } = await startLocalServer({}, onTestFinished, await cuttingRelay(schema.url, body));
  const params = await newQueue(api);
  const publish = { params, body, headers: { "Idempotency-Key": "once" } };

  expect(await api.refusal("publishToQueue", publish)).toMatchObject({
    status: 503,
    detail: expect.stringContaining("may or may not have been stored"),
  });
  expect(await checkStore({ url: schema.url })).toMatchObject({ bodies: { count: 1 }, problems: [] });
  await api.call("publishToQueue", publish);
  expect(await receiveAll(api, params)).toMatchObject([{ body }]);
  expect((await fetch(`${url}readyz`)).status).toBe(200);
});

test("the check refuses a schema that no server has used, and does not create it", async () => {
  const { url, name, query } = await newSchema();
  await expect(checkStore({ url })).rejects.toThrow(/No Respool server has used PostgreSQL at .*schema/);
  expect(await query(`select 1 from pg_namespace where nspname = '${name}'`)).toEqual([]);
});
