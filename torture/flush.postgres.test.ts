import { fileURLToPath } from "node:url";
import { PostgresServer, runSql } from "@respool/testing/postgres-server";
import { type ServerOptions, startServer, type TestServer } from "@respool/testing/start-server";
import { describe, expect, onTestFinished, test } from "vitest";
import { messageOn } from "./message.ts";
import { PROTOCOLS, type Protocol, SENDERS } from "./senders.ts";

const STRACE = process.env.RESPOOL_STRACE ?? "strace";
const IS_LINUX = process.platform === "linux";
const DELAY_MS = 100;
const PUBLISHES = 3;
/** One quick confirm fails the check, and a busy machine gets this many chances to give one. */
const CHANCES = 100;

/** Starts the program under strace, since to attach to a running one takes a privilege on most systems. */
function delaying(calls: string): string[] {
  const inject = `inject=${calls}:delay_exit=${DELAY_MS * 1_000}`;
  return [STRACE, "-D", "-f", "--seccomp-bpf", "-o", "/dev/null", "-e", `trace=${calls}`, "-e", inject];
}

async function serverWithQueue(options: ServerOptions): Promise<TestServer> {
  const server = await startServer(options);
  onTestFinished(server.stop);
  await server.api.call("putQueue", { params: { name: "all" }, body: { subscriptions: [">"] } });
  return server;
}

/** The protocols over which a confirm came sooner than a flush can end. */
async function confirmingEarly(server: TestServer, publishes: number): Promise<Protocol[]> {
  const early: Protocol[] = [];
  for (const protocol of PROTOCOLS) {
    const sender = await SENDERS[protocol](server);
    for (let number = 1; number <= publishes && !early.includes(protocol); number += 1) {
      const from = performance.now();
      await sender.send(messageOn(`${protocol}/${number}`));
      if (performance.now() - from < DELAY_MS) early.push(protocol);
    }
    sender.close();
  }
  return early;
}

if (!IS_LINUX) console.error("The flush is not checked, as only Linux has strace.");

describe.runIf(IS_LINUX)("with every flush delayed", { timeout: 120_000 }, () => {
  test("G1: a confirm waits for SQLite's flush", async () => {
    const server = await serverWithQueue({ under: delaying("fsync,fdatasync") });
    expect(await confirmingEarly(server, PUBLISHES)).toEqual([]);
  });

  test("the check fails when SQLite does not flush", async () => {
    const env = { NODE_OPTIONS: `--require "${fileURLToPath(new URL("sync-off.cjs", import.meta.url))}"` };
    const server = await serverWithQueue({ under: delaying("fsync,fdatasync"), env });
    expect(await confirmingEarly(server, CHANCES)).toEqual(PROTOCOLS);
  });

  test("G1: a confirm waits for PostgreSQL's flush, and the check fails once that is turned off", async () => {
    // The WAL's call. To delay fsync too would only slow the making of each index.
    const postgres = await PostgresServer.create(delaying("fdatasync"));
    onTestFinished(() => postgres.remove());
    // Respool's own writes must overrule this.
    await runSql(postgres.url(), "alter database postgres set synchronous_commit = off");
    const server = await serverWithQueue({ args: ["--database", postgres.url()] });
    expect(await confirmingEarly(server, PUBLISHES)).toEqual([]);

    // Only now, as a node refuses to start on such a server.
    await runSql(postgres.url(), "alter system set fsync = off");
    await runSql(postgres.url(), "select pg_reload_conf()");
    expect(await confirmingEarly(server, CHANCES)).toEqual(PROTOCOLS);
  });
});
