import { randomUUID } from "node:crypto";
import { runSql } from "@respool/testing/postgres-server";

/** An empty database, which goes with the shared server: to drop it would wait for a checkpoint. */
export async function databaseForTest(): Promise<string> {
  const server = process.env.RESPOOL_TEST_POSTGRES;
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await runSql(`${server}postgres`, `create database ${name}`);
  return server + name;
}
