import { failWaiting, newQueue, only, statsOf } from "@respool/testing/arrange";
import { ackOf, stompClient } from "@respool/testing/clients/stomp-socket";
import { startDestination } from "@respool/testing/http-destination";
import { inconsistenciesAt } from "@respool/testing/inconsistencies";
import { LedgerLoad } from "@respool/testing/nodes/ledger-load";
import { LoadBalancer } from "@respool/testing/nodes/load-balancer";
import { eventually, nodeForTest, nodesSeenBy, postgresForTest } from "@respool/testing/nodes/nodes-for-test";
import { runSql } from "@respool/testing/postgres-server";
import type { TestServer } from "@respool/testing/start-server";
import { expect, onTestFinished, test } from "vitest";

async function takeAndHold(node: TestServer, name: string) {
  const client = await stompClient(node);
  await client.ask("SUBSCRIBE", { id: "1", destination: `/queue/${name}`, ack: "client-individual" });
  return { client, message: await client.next("MESSAGE") };
}

async function queueOfOne(node: TestServer, body = {}) {
  const params = await newQueue(node.api, { ackTimeoutMs: 600_000, ...body });
  await node.api.call("publishBatch", { body: { messages: [{ queue: params.name, body: "held" }] } });
  return params;
}

/** Its connections must carry its process's name. */
function freezeWithWriteLock(node: TestServer, name: string, url: string) {
  return eventually(async () => {
    node.process.kill("SIGSTOP");
    // Twice, as a commit may have been on its way.
    for (let looks = 0; looks < 2; looks += 1) {
      const holders = await runSql(
        url,
        `select 1 from pg_locks join pg_stat_activity using (pid)
        where locktype = 'advisory' and granted and application_name = '${name}' and state = 'idle in transaction'`,
      );
      if (holders.length > 0) continue;
      node.process.kill("SIGCONT");
      throw new Error("It does not hold the lock.");
    }
  });
}

test("G2, G3, G9: of three nodes under load one is killed and one frozen, and then PostgreSQL crashes", async () => {
  const postgres = await postgresForTest();
  const url = postgres.url();
  const names = ["a", "b", "c"];
  const nodes = await Promise.all(names.map((name) => nodeForTest(`${url}?application_name=${name}`, name)));
  const nameOf = (node: TestServer) => names[nodes.indexOf(node)];

  // The node to be killed is the one whose output has a request under way.
  const stuck = await startDestination((response) => stuck.received.length > 1 && response.end());
  const output = { type: "http", url: stuck.url, timeoutMs: 120_000 };
  const pushed = await queueOfOne(nodes[0], { inOrder: true, output });
  await eventually(() => expect(stuck.received).toHaveLength(1));
  const sender = only(
    await runSql(url, "select n.name from respool.entries e join respool.nodes n on n.id = e.holder"),
  );
  const killed = only(nodes.filter((node) => nameOf(node) === sender.name));
  const [frozen, survivor] = nodes.filter((node) => node !== killed);
  const [ofKilled, ofFrozen] = [await queueOfOne(survivor), await queueOfOne(survivor)];
  await takeAndHold(killed, ofKilled.name);
  const late = await takeAndHold(frozen, ofFrozen.name);
  const failed = await newQueue(survivor.api);
  const messages = Array.from({ length: 200 }, () => ({ queue: failed.name, body: "again" }));
  await survivor.api.call("publishBatch", { body: { messages } });
  const { id, through } = await failWaiting(survivor.api, failed);

  const balancer = new LoadBalancer(nodes);
  const load = new LedgerLoad(balancer);
  await load.start();
  await load.progress();
  await load.replayLog();
  await load.progress();

  const body = { through, stopAfterFailures: 0, perSecond: 40 };
  const job = await killed.api.call("replayCause", { params: { id }, body });
  await freezeWithWriteLock(frozen, nameOf(frozen), url);
  await killed.kill("SIGKILL");
  balancer.remove(killed);
  balancer.remove(frozen);
  late.client.write("ACK", { ...ackOf(late.message), receipt: "late" });

  // The lock is broken long before its holder is given up.
  await newQueue(survivor.api);
  expect(await nodesSeenBy(survivor)).toHaveLength(3);

  await Promise.all([takeAndHold(survivor, ofKilled.name), takeAndHold(survivor, ofFrozen.name)]);
  await eventually(async () =>
    expect(await statsOf(survivor.api, pushed)).toMatchObject({ waiting: 0, inFlight: 0 }),
  );
  expect(stuck.received).toHaveLength(2);
  await eventually(async () =>
    expect(await survivor.api.call("getJob", { params: job })).toMatchObject({ state: "done", moved: 200 }),
  );
  expect((await statsOf(survivor.api, failed)).waiting).toBe(200);

  frozen.process.kill("SIGCONT");
  expect((await late.client.next("ERROR")).text).toMatch(/taken over|not available/);
  const both = [frozen, survivor].map((node) => `${nameOf(node)} up`);
  for (const node of [frozen, survivor])
    await eventually(async () => expect(await nodesSeenBy(node)).toEqual(both));
  expect(await frozen.api.call("getQueue", { params: ofFrozen })).toMatchObject({
    stats: { inFlight: 1, waiting: 0 },
    totals: { delivered: 0 },
  });
  balancer.add(frozen);
  await load.progress();

  await postgres.stop("crash");
  await postgres.start();
  await load.progress();

  await load.check();
  expect(await inconsistenciesAt(url)).toEqual([]);
}, 150_000);

test("G1, G2: a synchronous standby that is promoted under load has every confirmed message", async () => {
  const primary = await postgresForTest();
  const standby = await primary.addSynchronousStandby();
  onTestFinished(() => standby.remove());
  const url = primary.url().replace("@", `@127.0.0.1:${standby.port},`);
  const nodes = await Promise.all(["a", "b"].map((name) => nodeForTest(url, name)));
  const load = new LedgerLoad(new LoadBalancer(nodes));
  await load.start();
  await load.progress();
  await load.replayLog();
  await load.progress();

  await primary.stop("crash");
  await eventually(async () =>
    expect((await nodes[0].api.refusal("listQueues")).detail).toContain("the server is a standby"),
  );
  await standby.promote();
  await load.progress();

  await load.check();
  expect(await nodesSeenBy(nodes[0])).toEqual(["a up", "b up"]);
  expect(await inconsistenciesAt(url)).toEqual([]);
}, 120_000);
