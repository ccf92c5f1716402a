import { contract } from "@respool/testing/contract";
import { ACTOR, numbered } from "@respool/testing/rig";
import { sql } from "kysely";
import { expect, vi } from "vitest";

contract("G1: a publish is confirmed only after its commit, and not at all if that fails", async (rig) => {
  await rig.queue("q");
  await rig.advance();
  const { engine } = rig.database;
  const transaction = engine.transaction.bind(engine);
  const events = [];
  const spy = vi.spyOn(engine, "transaction").mockImplementationOnce(async (work) => {
    const result = await transaction(work);
    await new Promise(setImmediate);
    events.push("committed");
    return result;
  });
  await rig.send("q", ["kept"]).then(() => events.push("confirmed"));
  expect(events).toEqual(["committed", "confirmed"]);

  spy.mockImplementationOnce((work) =>
    transaction((sql) => work(sql).then(() => Promise.reject(new Error("I/O error")))),
  );
  await expect(rig.send("q", ["lost"])).rejects.toThrow("I/O error");
  await rig.broker.core.ping();
  expect(await rig.drain("q")).toEqual(["kept"]);
});

contract("publishes, claims and settlements that are ready together share one commit", async (rig) => {
  await rig.queue("q");
  await rig.send("q", ["1", "2"]);
  const first = await rig.receive("q", 1);
  await rig.advance();
  const commits = vi.spyOn(rig.database.engine, "transaction");
  await Promise.all([
    ...numbered(50).map((body) => rig.send("q", [body])),
    rig.ack("q", first),
    rig.receive("q", 1),
  ]);

  expect(commits).toHaveBeenCalledTimes(1);
});

contract(
  "an operation that throws leaves nothing behind, and aborts none that shares its commit",
  async (rig) => {
    await rig.queue("q");
    await rig.send("q", ["first"]);
    const faulty = () =>
      rig.database.write(async ({ db }) => {
        await db.deleteFrom("entries").execute();
        throw new Error("fault");
      });
    const results = await Promise.allSettled([
      rig.send("q", ["before"]),
      faulty(),
      rig.workspace.queues.patch("missing", {}, ACTOR),
      rig.send("q", ["after"]),
    ]);

    expect(results.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "rejected", "fulfilled"]);
    expect(await rig.drain("q")).toEqual(["first", "before", "after"]);
  },
);

contract("a statement that the database refuses fails its own operation, and no other", async (rig) => {
  await rig.queue("q");
  const row = { name: "level", value: '"info"', at: 0 };
  const results = await Promise.allSettled([
    rig.send("q", ["before"]),
    rig.database.write((tx) => tx.sql.insertMany("logSettings", [row, row])),
    rig.send("q", ["after"]),
  ]);

  expect(results).toMatchObject([
    { status: "fulfilled" },
    { reason: { message: expect.stringMatching(/unique/i) } },
    { status: "fulfilled" },
  ]);
  expect(await rig.drain("q")).toEqual(["before", "after"]);
});

contract(
  "G5: a message that was rolled back is not delivered in place of one that gets its id",
  async (rig) => {
    await rig.queue("q");
    await rig.queue("unread");
    await rig.send("q", ["first"]);
    await rig.drain("q");
    await rig.advance();
    const { engine } = rig.database;
    const transaction = engine.transaction.bind(engine);
    vi.spyOn(engine, "transaction").mockImplementationOnce((work) =>
      transaction((sql) => work(sql).then(() => Promise.reject(new Error("I/O error")))),
    );
    await expect(rig.send("q", ["lost"])).rejects.toThrow("I/O error");
    await rig.send("unread", ["kept"]);

    expect(await rig.drain("unread")).toEqual(["kept"]);
    expect(await rig.drain("q")).toEqual([]);
  },
);

contract("what has committed is confirmed, although a listener to commits throws", async (rig) => {
  await rig.queue("q");
  await rig.advance();
  const fault = new Error("a listener's fault");
  const next = vi.fn();
  rig.core.onCommit(
    vi.fn().mockImplementationOnce(() => {
      throw fault;
    }),
  );
  rig.core.onCommit(next);

  expect(await Promise.all([rig.send("q", ["1"]), rig.send("q", ["2"])])).toMatchObject([
    [{ queues: 1 }],
    [{ queues: 1 }],
  ]);
  expect(next).toHaveBeenCalled();
  expect(rig.faults.splice(0)).toEqual([{ err: fault }]);
  expect(await rig.drain("q")).toEqual(["1", "2"]);
});

contract("a stored publish is confirmed, although passing it to direct subscribers throws", async (rig) => {
  await rig.queue("q", { subscriptions: ["t"] });
  const fault = new Error("a subscriber's fault");
  vi.spyOn(rig.workspace.direct, "fanOut").mockImplementationOnce(() => {
    throw fault;
  });

  expect(await rig.publish("t", "x")).toMatchObject({ queues: 1 });
  expect(rig.faults.splice(0)).toEqual([{ err: fault }]);
});

contract("a slow commit ends early, and what it leaves goes first in the next, in order", async (rig) => {
  await rig.advance();
  const order = [];
  const slow = (name, turn) =>
    rig.database
      .write(async () => {
        rig.clock.advance(100);
        order.push(name);
      }, turn)
      .then(() => order.length);
  const claims = numbered(5).map((name) => slow(name, "last"));
  const later = claims[0].then(() => slow("later", "first"));

  expect(await Promise.all([...claims, later])).toEqual([3, 3, 3, 6, 6, 6]);
  expect(order).toEqual([...numbered(5), "later"]);
});

contract("a claim that waits long for its turn is delivered, as long as its node is heard", async (rig) => {
  const names = numbered(40);
  for (const name of names)
    await rig.queue(name, { subscriptions: ["t"], output: { type: "http", url: "http://127.0.0.1/hook" } });
  await rig.advance();
  const { delivery } = rig.core;
  const claim = delivery.claim;
  const claims = vi.spyOn(delivery, "claim").mockImplementation((request) => {
    // As with a distant database. The heartbeats have a connection of their own.
    void rig.database.write(async () => {
      if (rig.destination.received.length < names.length) rig.clock.advance(300);
    }, "last");
    return claim(request);
  });
  await rig.publish("t", "x");
  await rig.advance();
  claims.mockRestore();

  expect(rig.destination.received.map(({ attempt }) => attempt)).toEqual(names.map(() => 1));
});

contract("no statement can change an entry behind the recent rows", async (rig) => {
  await rig.queue("q");
  const changes = {
    builder: ({ db }) => db.updateTable("entries").set({ attempts: 4 }).execute(),
    raw: ({ db }) => sql`update "entries" set "attempts" = 4`.execute(db),
    batch: async (tx) => {
      const [{ id }] = await tx.db.selectFrom("entries").select("id").execute();
      await tx.update("entries", id, { attempts: 4 });
    },
  };
  for (const [body, change] of Object.entries(changes)) {
    await rig.send("q", [body]);
    const received = await rig.receive("q");
    await rig.database.write(change);
    await rig.nack("q", received, "the fifth attempt", "transient");
    expect(await rig.stats("q"), body).toMatchObject({ waiting: 0, inFlight: 0 });
  }
});

contract(
  "G10: replayed messages that are trimmed while in flight are freed when they are settled",
  async (rig) => {
    await rig.log();
    await rig.queue("q");
    await rig.send("q", numbered(4));
    await rig.drain("q");
    await rig.replayLog("q");
    const [failing, ...rest] = await rig.receive("q");
    await rig.workspace.replayLog.trim({ all: true }, ACTOR);
    await rig.ack("q", rest);
    await rig.nack("q", [failing], "no", "permanent");
    await rig.job(await rig.discard(await rig.cause()));

    expect((await rig.workspace.describe()).stats.bytes).toBe(0);
  },
);

contract("a commit can end between the long errors of one settlement", async (rig) => {
  await rig.queue("q");
  await rig.send("q", ["1", "2", "3", "4", "5", "6"]);
  const fail = (await rig.receive("q")).map(({ receipt }) => ({
    receipt,
    error: "e".repeat(50_000),
    errorClass: "permanent" as const,
  }));
  const write = rig.database.write.bind(rig.database);
  const failedAfterEach = new Set<number>();
  vi.spyOn(rig.database, "write").mockImplementation((work, turn, queueId) =>
    write(
      async (tx) => {
        const result = await work(tx);
        if (queueId) failedAfterEach.add((await tx.queues.get(queueId)).counts.failed);
        return result;
      },
      turn,
      queueId,
    ),
  );

  expect(await rig.settle("q", { fail: [...fail, ...fail.slice(0, 1)] })).toEqual([fail[0]?.receipt]);
  expect([...failedAfterEach]).toEqual([3, 6]);
});
