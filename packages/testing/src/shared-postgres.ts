import { randomUUID } from "node:crypto";
import { PostgresServer, runSql } from "./postgres-server.ts";

/** Vitest's global set-up: one server for all the tests that do not stop it. */
export async function setup(): Promise<(() => Promise<void>) | undefined> {
  // Two projects ask for it.
  if (process.env.RESPOOL_TEST_POSTGRES) return undefined;
  const server = await PostgresServer.create();
  // The tests of disk space wait for autovacuum, which by default looks once a minute.
  await runSql(server.url(), "alter system set autovacuum_naptime = '2s'");
  await runSql(server.url(), "select pg_reload_conf()");
  process.env.RESPOOL_TEST_POSTGRES = server.url("");
  return () => server.remove();
}

let workerDatabase: Promise<string> | undefined;

/** One for each worker, as a transaction holds back vacuum throughout its database. */
async function createWorkerDatabase(): Promise<string> {
  const server = process.env.RESPOOL_TEST_POSTGRES;
  const name = `worker_${process.env.VITEST_POOL_ID}`;
  const known = await runSql(`${server}postgres`, `select 1 from pg_database where datname = '${name}'`);
  if (known.length === 0) await runSql(`${server}postgres`, `create database ${name}`);
  return server + name;
}

export interface TestSchema {
  /** For `--database`. */
  url: string;
  name: string;
  /** Runs one statement in it. */
  query<Row extends object>(text: string): Promise<Row[]>;
  remove(): Promise<void>;
}

/** A name for a schema on the shared server. The store creates it. */
export async function newSchema(): Promise<TestSchema> {
  workerDatabase ??= createWorkerDatabase();
  const database = await workerDatabase;
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  return {
    url: `${database}?schema=${name}`,
    name,
    query: (text) => runSql(`${database}?options=-csearch_path%3D${name}`, text),
    remove: async () => void (await runSql(database, `drop schema if exists ${name} cascade`)),
  };
}

/** An empty database, which goes with the shared server: to drop it would wait for a checkpoint. */
export async function databaseForTest(): Promise<string> {
  const server = process.env.RESPOOL_TEST_POSTGRES;
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await runSql(`${server}postgres`, `create database ${name}`);
  return server + name;
}
