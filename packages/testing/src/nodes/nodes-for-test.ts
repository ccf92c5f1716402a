import { PostgresServer } from "@respool/testing/postgres-server";
import { newSchema, type TestSchema } from "@respool/testing/shared-postgres";
import { onTestFinished, vi } from "vitest";
import { commandForTest } from "../command-for-test.ts";
import type { TestServer } from "../start-server.ts";

export async function postgresForTest(): Promise<PostgresServer> {
  const postgres = await PostgresServer.create();
  onTestFinished(() => postgres.remove());
  return postgres;
}

export async function schemaForTest(): Promise<TestSchema> {
  const schema = await newSchema();
  onTestFinished(schema.remove);
  return schema;
}

export function nodeForTest(database: string, name: string): Promise<TestServer> {
  return commandForTest({ args: ["--database", database, "--node-name", name] });
}

/** Repeats a call until it does not throw, for long enough to outlast a takeover. */
export function eventually<Result>(attempt: () => Promise<Result> | Result): Promise<Result> {
  return vi.waitFor(attempt, { interval: 50, timeout: 40_000 });
}

/** Each node's name and state, as one of them sees it. */
export async function nodesSeenBy({ api }: TestServer): Promise<string[]> {
  return (await api.call("listNodes")).items.map(({ node, state }) => `${node} ${state}`);
}
