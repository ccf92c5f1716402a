import { chownSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { openPostgresStore } from "@respool/store";
import { newQueue, only, receiveAll } from "@respool/testing/arrange";
import { subscribe } from "@respool/testing/clients/event-stream";
import { commandForTest } from "@respool/testing/command-for-test";
import {
  eventually,
  nodeForTest,
  nodesSeenBy,
  postgresForTest,
  schemaForTest,
} from "@respool/testing/nodes/nodes-for-test";
import { throughPgBouncer } from "@respool/testing/nodes/pgbouncer";
import { runSql } from "@respool/testing/postgres-server";
import { TEST_TLS } from "@respool/testing/tls/test-tls";
import { expect, test } from "vitest";

const PASSWORD = "hunter2secret";

test("two nodes work through PgBouncer in transaction mode", async () => {
  const url = await throughPgBouncer((await schemaForTest()).url, "transaction");
  const [a, b] = await Promise.all(["a", "b"].map((name) => nodeForTest(url, name)));
  for (const node of [a, b])
    await eventually(async () => expect(await nodesSeenBy(node)).toEqual(["a up", "b up"]));
  const queue = await newQueue(a.api, { subscriptions: ["kept"] });
  const next = await subscribe(b.api, { topic: "live" });

  const direct = ["1", "2", "3"].map((body) => ({ topic: "live", body, mode: "direct" }));
  await a.api.call("publishBatch", { body: { messages: [...direct, { topic: "kept", body: "kept" }] } });

  expect([await next(), await next(), await next()]).toMatchObject(direct.map(({ body }) => ({ body })));
  const { receipt } = only(await receiveAll(b.api, queue));
  expect(await a.api.call("settle", { params: queue, body: { ack: [receipt] } })).toEqual({ stale: [] });
  expect(await Promise.all([a, b].map((node) => node.kill("SIGTERM")))).toEqual([0, 0]);
  expect(a.output() + b.output()).not.toContain('"level":"error"');
});

test("a database that cannot be used is refused with the reason, and without the password", async () => {
  const postgres = await postgresForTest();
  const sql = (text: string) => runSql(postgres.url(), text);
  const url = (rest: string, user = "postgres") =>
    `postgres://${user}:${PASSWORD}@127.0.0.1:${postgres.port}/${rest}`;
  async function refused(address: string, why: RegExp) {
    const opened = openPostgresStore(address).then((store) => store.close());
    await expect(opened).rejects.toThrow(why);
    await expect(opened).rejects.not.toThrow(PASSWORD);
  }

  await (await openPostgresStore(url("postgres?schema=newer"))).close();
  await sql(`update newer."respoolFormat" set version = 999; create schema shop; create table shop.orders (id int);
    create user guarded password 'another'; create user powerless`);
  const [{ hba_file }] = await sql("show hba_file");
  writeFileSync(hba_file, "host all guarded 127.0.0.1/32 scram-sha-256\nhost all all 127.0.0.1/32 trust\n");
  await sql("select pg_reload_conf()");

  await eventually(() => refused(url("postgres", "guarded"), /password authentication failed/));
  await refused(url("postgres", "guarded").replace(`:${PASSWORD}`, ""), /needs a password/);
  await refused(url("postgres", "powerless"), /Grant the user CREATE/);
  await refused(url("absent"), /database "absent" does not exist/);
  await refused(url("postgres?schema=newer"), /format 999.*Run a newer Respool/);
  await refused(url("postgres?schema=shop"), /another program's tables/);
  await refused(url("postgres?schema=Shop;"), /lower-case letters/);
  await refused(url("postgres?sslmode=verify-full"), /does not support SSL/);
  await refused(url("postgres?sslrootcert=/absent.pem"), /absent\.pem/);
  await refused(await throughPgBouncer(url("postgres"), "statement"), /pool_mode to transaction or session/);
  for (const malformed of [
    url("postgres").replace("postgres:", "mysql:"),
    url("postgres").replace(PASSWORD, `${PASSWORD}/1`),
    url("postgres").replace(PASSWORD, `1/${PASSWORD}`),
    url("postgres").replace(PASSWORD, `1?${PASSWORD}`),
    url("postgres").replace(PASSWORD, `${PASSWORD}#`),
    url("postgres").replace(`${postgres.port}`, "port"),
  ])
    await refused(malformed, /must have the form/);

  await sql("alter system set fsync = off");
  await sql("select pg_reload_conf()");
  await eventually(async () => expect(await sql("show fsync")).toEqual([{ fsync: "off" }]));
  await expect(nodeForTest(url("postgres"), "a")).rejects.toThrow(
    /^Exit code 1: Respool cannot start\. PostgreSQL runs with fsync off[^\n]*\n$/,
  );
  await postgres.stop("crash");
  await refused(url("postgres"), /127\.0\.0\.1:\d+ cannot be used: ECONNREFUSED/);
}, 60_000);

test("a node checks the database's certificate, and takes its password from PGPASSWORD", async () => {
  const postgres = await postgresForTest();
  const [{ hba_file }] = await runSql(postgres.url(), "show hba_file");
  await runSql(postgres.url(), `alter user postgres password '${PASSWORD}'`);
  await runSql(postgres.url(), "alter system set ssl = on");
  const { uid, gid } = statSync(hba_file);
  for (const [name, source] of Object.entries({ "server.crt": TEST_TLS.cert, "server.key": TEST_TLS.key })) {
    const file = join(dirname(hba_file), name);
    writeFileSync(file, readFileSync(source), { mode: 0o600 });
    chownSync(file, uid, gid);
  }
  writeFileSync(hba_file, "hostssl all all 127.0.0.1/32 scram-sha-256\n");
  await postgres.stop("cleanly");
  await postgres.start();
  const url = `${postgres.url()}?sslmode=verify-full`;

  await expect(openPostgresStore(url)).rejects.toThrow(/SELF_SIGNED/);
  const database = `${url}&sslrootcert=${encodeURIComponent(TEST_TLS.cert)}`;
  const node = await commandForTest({ env: { RESPOOL_DATABASE: database, PGPASSWORD: PASSWORD } });
  expect((await node.api.call("listNodes")).store).toBe("postgresql");
});
