import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MB } from "@respool/contracts";
import { openPostgresStore, transferToPostgres } from "@respool/store";
import { failWaiting, newQueue, only, receiveAll, statsOf, withGrants } from "@respool/testing/arrange";
import type { ApiClient } from "@respool/testing/clients/api-client";
import { signInAs } from "@respool/testing/clients/browser-sign-in";
import { stockClient } from "@respool/testing/clients/mqtt-client";
import { commandForTest, folderForTest } from "@respool/testing/command-for-test";
import { freePort } from "@respool/testing/postgres-server";
import { newSchema, type TestSchema } from "@respool/testing/shared-postgres";
import { runCommand } from "@respool/testing/start-server";
import { expect, onTestFinished, test } from "vitest";

const ODD_TEXT = "nul \0, one \u0001\u0002, 'quotes\" \\ and 🦊";
const LARGE = Buffer.alloc(5 * MB, Buffer.from(Array.from({ length: 257 }, (_, index) => index)));

async function schemaForTest(): Promise<TestSchema> {
  const schema = await newSchema();
  onTestFinished(schema.remove);
  return schema;
}

function move(
  folder: string,
  url: string,
  onProgress: Parameters<typeof transferToPostgres>[0]["onProgress"] = () => undefined,
) {
  return transferToPostgres({ folder, url, onProgress });
}

/** SQLite's index of the WAL is left out: it holds no data, and every reader rebuilds it. */
function filesIn(folder: string): string[][] {
  return readdirSync(folder)
    .filter((name) => name.startsWith("respool.") && !name.endsWith("-shm"))
    .map((name) => [
      name,
      createHash("sha256")
        .update(readFileSync(join(folder, name)))
        .digest("hex"),
    ]);
}

test("an installation that was killed answers the same on PostgreSQL, and goes on where it was", async () => {
  const old = await commandForTest();
  const { api } = old;
  const publish = (queue: string, ...bodies: string[]) =>
    api.call("publishBatch", { body: { messages: bodies.map((body) => ({ queue, body })) } });
  await api.call("putWorkspace", { params: { workspace: "other" }, body: {} });
  await api.call("putReplayLog");
  await api.call("putClientProfile", { params: { name: "sensors" }, body: {} });
  await api.call("createUser", {
    body: { name: "ada", password: "a long password", grants: { default: ["read"] } },
  });
  const cookie = await signInAs(api, "ada", "a long password");
  const reader = await withGrants(api, { default: ["read"] });

  const waiting = await newQueue(api, { subscriptions: ["in/>"] });
  const bodies = [LARGE, Buffer.alloc(0), Buffer.from([0, 255, 1]), LARGE.subarray(1)];
  for (const body of bodies) await api.call("publishToTopic", { params: { topic: "in/\u0001" }, body });
  const once = { params: waiting, body: "once", headers: { "Idempotency-Key": "k" } };
  const first = await api.call("publishToQueue", once);

  const held = await newQueue(api, { ackTimeoutMs: 600_000 });
  await publish(held.name, "held");
  const { receipt } = only(await receiveAll(api, held));

  const failing = await newQueue(api);
  await publish(failing.name, "a", "b", "c");
  const cause = await failWaiting(api, failing, ODD_TEXT);
  const job = await api.call("replayCause", { params: cause, body: { perSecond: 0.001 } });
  await expect.poll(async () => (await statsOf(api, failing)).waiting).toBe(1);

  const full = await newQueue(api, { maxMessages: 1, whenFull: "overflow" });
  await publish(full.name, "fits", ODD_TEXT);

  const session = { clientId: "meter", clean: false, properties: { sessionExpiryInterval: 600 } };
  const { client } = await stockClient(old, session);
  await client.subscribeAsync("orders/#", { qos: 1 });
  await client.publishAsync("state/door", Buffer.from([0, 200]), { qos: 1, retain: true });

  const failure = (await api.call("listFailures")).items[0];
  const answers = async (server: ApiClient) => ({
    workspaces: (await server.call("listWorkspaces")).items.map(({ name }) => name),
    waiting: await server.call("browse", { params: waiting }),
    causes: await server.call("listCauses"),
    failures: await server.call("listFailures"),
    failure: await server.call("getFailure", { params: failure }),
    jobs: await server.call("listJobs"),
    overflow: await server.call("listOverflow"),
    log: await server.call("listLoggedMessages"),
    profiles: await server.call("listClientProfiles"),
    users: await server.call("listUsers"),
    tokens: await server.call("listTokens"),
    audit: await server.call("listAudit"),
    statistics: (await server.call("getStats")).totals,
  });
  const { published } = (await api.call("getWorkspace")).stats;
  await expect
    .poll(async () => (await api.call("getStats")).totals.published, { timeout: 20_000 })
    .toBe(published);
  const before = await answers(api);
  await old.kill("SIGKILL");
  const files = filesIn(old.data);

  const schema = await schemaForTest();
  const { stdout } = await runCommand(["migrate", "--from", old.data, "--to", schema.url]);
  expect(stdout).toMatch(/^ {2}failures +2$/m);
  expect(stdout).toMatch(/match their checksums: (\d+) of \1 \(10\.0 MB\)/);
  expect(filesIn(old.data)).toEqual(files);

  const node = await commandForTest({ args: ["--database", schema.url] });
  expect(await answers(node.api)).toEqual(before);
  expect(before.jobs.items).toMatchObject([{ id: job.id, state: "running" }]);
  expect((await node.api.call("listNodes")).items).toHaveLength(1);
  expect((await node.api.withToken(null).call("getSession", { headers: cookie })).name).toBe("ada");
  await node.api.withToken(reader.token).call("listQueues");
  expect(await node.api.call("publishToQueue", once)).toEqual(first);

  const received = (await receiveAll(node.api, waiting)).concat(await receiveAll(node.api, waiting));
  const base64 = received.map(({ body, bodyBase64 }) => bodyBase64 ?? btoa(body ?? ""));
  expect(
    base64.join() === [...bodies, Buffer.from("once")].map((body) => body.toString("base64")).join(),
  ).toBe(true);
  expect(await node.api.call("settle", { params: held, body: { ack: [receipt] } })).toMatchObject({
    stale: [],
  });

  await node.api.call("publishToTopic", { params: { topic: "orders/1" }, body: "while away" });
  const back = await stockClient(node, session);
  expect((await back.next()).payload.toString()).toBe("while away");
  await back.client.subscribeAsync("state/#");
  expect((await back.next()).payload).toEqual(Buffer.from([0, 200]));
}, 120_000);

test("what is in use is refused, a run that breaks off leaves nothing, and a target that only ran is taken", async () => {
  const schema = await schemaForTest();
  const old = await commandForTest();
  const queue = await newQueue(old.api);
  await old.api.call("publishToQueue", { params: queue, body: "whole" });
  await old.api.call("publishToQueue", { params: queue, body: "to be damaged" });
  await expect(move(old.data, schema.url)).rejects.toThrow("is using the data folder");
  await old.kill("SIGTERM");
  const path = join(old.data, "respool.db");
  const bytes = readFileSync(path);
  writeFileSync(path, bytes.toString("latin1").replaceAll("to be damaged", "it is damaged"), "latin1");
  const files = readdirSync(old.data).concat(filesIn(old.data).flat());

  const broken = move(old.data, schema.url, ({ phase }) => {
    if (phase === "verifying") throw new Error("broken off");
  });
  await expect(broken).rejects.toThrow("broken off");
  expect(await schema.query(`select from pg_namespace where nspname = '${schema.name}'`)).toEqual([]);

  const node = await commandForTest({ args: ["--database", schema.url, "--node-name", "early"] });
  await expect(move(old.data, schema.url)).rejects.toThrow("Nodes are running on the target: early.");
  await node.kill("SIGTERM");
  expect((await move(old.data, schema.url)).bodies).toEqual({ count: 2, bytes: 18, damaged: 1 });
  await expect(move(old.data, schema.url)).rejects.toThrow(/already holds data \(.*messages, queues/);
  expect(readdirSync(old.data).concat(filesIn(old.data).flat())).toEqual(files);

  const altering = await schemaForTest();
  await (await openPostgresStore(altering.url)).close();
  await altering.query(`create function alter_it() returns trigger language plpgsql as
    $$ begin new."name" := upper(new."name"); return new; end $$;
    create trigger alter_it before insert on queues for each row execute function alter_it()`);
  await expect(move(old.data, altering.url)).rejects.toThrow("The table queues read back differently");
  expect(await altering.query("select from messages")).toEqual([]);

  const away = `postgres://me:hunter2@127.0.0.1:${await freePort()}/db`;
  const empty = folderForTest();
  const refusals = [
    [
      ["--from", old.data, "--to", away],
      /^Nothing was moved\. PostgreSQL at 127\.0\.0\.1:\d+ cannot be used/,
    ],
    [["--from", empty, "--to", away], /^Nothing was moved\. .*respool\.db is not there/],
    [["--from", away, "--to", away], /--from takes a data folder/],
    [["--from", empty, "--to", away, `--database=${away}`], /unknown option/],
  ] as const;
  for (const [args, text] of refusals) {
    const { code, stdout, stderr } = await runCommand(["migrate", ...args]).catch((error) => error);
    expect({ code, stdout, stderr }).toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(text) });
    expect(stderr).not.toContain("hunter2");
  }
  expect(readdirSync(empty)).toEqual([]);
}, 120_000);
